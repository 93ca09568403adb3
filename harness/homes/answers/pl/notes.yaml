# Model-labelled. Lists, timers, and what was remembered.
tests:
  - turns: ["Co mam kupić? Przeczytaj listę"]
    context_device: kuchnia_satellite
    setup: {binary_sensor.furtka: {state: unavailable}}
    expect_response: {all: [["kiełbas*"], ["musztard*"], ["węg*"]]}
    reject_response: [pusta]
  - turns: ["Ile jeszcze zostało na minutniku?"]
    context_device: kuchnia_satellite
    setup: {binary_sensor.furtka: {state: unavailable}}
    timers: [{device: kuchnia_satellite, minutes: 41, seconds: 55}]
    expect_response: ["41", "42", czterdzieści jeden, czterdzieści dwie, "41:*"]
    reject_response: ["brak minutnik*", "nie ma minutnik*"]
