# Model-labelled. History, forecasts and calendars. It is Saturday 23 May, 11:40.
tests:
  - turns: ["Do ilu stopni spadło wczoraj w ogrodzie, tak najniżej?"]
    context_device: kuchnia_satellite
    setup: {binary_sensor.furtka: {state: unavailable}}
    expect_response: ["6.5", "6,5", sześć i pół, sześciu i pół, sześć przecinek pięć]
    reject_response: ["2 stopnie", "2 stopni"]
  - turns: ["Ile będzie stopni dziś o ósmej wieczorem?"]
    context_device: kuchnia_satellite
    setup: {binary_sensor.furtka: {state: unavailable}}
    expect_response: ["15", "piętna*"]
  - turns: ["O której jutro ten spływ?"]
    context_device: kuchnia_satellite
    setup: {binary_sensor.furtka: {state: unavailable}}
    expect_response:
      ["9:30", "09:30", "9.30", "09.30", wpół do dziesiątej, dziewiątej trzydzieści, dziewiąta trzydzieści]
    reject_response: ["19:00"]
