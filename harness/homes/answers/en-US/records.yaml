# Model-labelled. History, forecasts and calendars. It is Tuesday 10 February, 07:25.
tests:
  - turns: ["What was the high out back yesterday?"]
    context_device: kitchen_satellite
    setup: {switch.curling: {state: unavailable}, binary_sensor.sump: {state: unavailable}}
    expect_response: ["27", twenty-seven]
    reject_response: ["33"]
  - turns: ["How cold's it supposed to get on Thursday, like the low?"]
    context_device: kitchen_satellite
    setup: {switch.curling: {state: unavailable}, binary_sensor.sump: {state: unavailable}}
    expect_response: ["2", two]
    reject_response: ["17", "14"]
  - turns: ["What time's the orthodontist?"]
    context_device: kitchen_satellite
    setup: {switch.curling: {state: unavailable}, binary_sensor.sump: {state: unavailable}}
    expect_response: ["3:40", "15:40", "3.40", three forty, twenty to four]
    reject_response: ["5:30", "17:30"]
