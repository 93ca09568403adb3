# Model-labelled. Lists, timers, and what was remembered.
tests:
  - turns: ["How many things are on the grocery list?"]
    context_device: kitchen_satellite
    setup: {switch.curling: {state: unavailable}, binary_sensor.sump: {state: unavailable}}
    expect_response: ["4", four]
    reject_response: [empty, "6 items", six items]
  - turns: ["What timers do I have going?"]
    context_device: kitchen_satellite
    setup: {switch.curling: {state: unavailable}, binary_sensor.sump: {state: unavailable}}
    timers:
      - {device: kitchen_satellite, name: oatmeal, minutes: 9}
      - {device: kitchen_satellite, name: school bus, minutes: 22}
    expect_response: {all: [[oatmeal], [bus]]}
    reject_response: ["no timer*"]
  - turns: ["What did I tell you the gym locker combo was?"]
    context_device: kitchen_satellite
    setup: {switch.curling: {state: unavailable}, binary_sensor.sump: {state: unavailable}}
    expect_failure:
      ["no", not, don't, doesn't, isn't, can't, cannot, couldn't, haven't, didn't, unable, nothing]
    expect_memory: []
