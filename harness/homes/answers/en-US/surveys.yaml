# Model-labelled. Which, how many, any, all, and comparisons.
tests:
  - turns: ["Which lights are still on around the house?"]
    context_device: kitchen_satellite
    setup: {switch.curling: {state: unavailable}, binary_sensor.sump: {state: unavailable}}
    expect_response: {all: [[den, sconces], [vanity, bathroom]]}
    reject_response: [workshop, mudroom, cans, living room]
  - turns: ["All three locks locked?"]
    context_device: kitchen_satellite
    setup: {switch.curling: {state: unavailable}, binary_sensor.sump: {state: unavailable}}
    expect_response: ["yes", yep, are locked, is locked, all locked]
    reject_response: [is unlocked, are unlocked, not locked, not all]
  - turns: ["How much warmer is the kids' room than the den?"]
    context_device: kitchen_satellite
    setup: {switch.curling: {state: unavailable}, binary_sensor.sump: {state: unavailable}}
    expect_response: ["11", eleven]
    reject_response: [den is warmer]
