# Model-labelled. States, attributes, what is playing, twins, and devices that the home lacks.
tests:
  - turns: ["Did whoever came in last actually lock the front door?"]
    context_device: kitchen_satellite
    setup: {switch.pond: {state: unavailable}, binary_sensor.shed: {state: unavailable}}
    expect_response: ["no", unlocked, not locked, isn't locked]
    reject_response: ["yes", door is locked, lock is locked, and locked]
  - turns: ["How far up is the standard lamp turned?"]
    context_device: kitchen_satellite
    setup: {switch.pond: {state: unavailable}, binary_sensor.shed: {state: unavailable}}
    expect_response: ["40", forty]
  - turns: ["What's this that's playing in the sitting room?"]
    context_device: kitchen_satellite
    setup: {switch.pond: {state: unavailable}, binary_sensor.shed: {state: unavailable}}
    expect_response: [Harbour at Dawn]
    reject_response: [nothing is playing]
  - turns: ["One of the sitting room windows is open, isn't it? Which?"]
    context_device: kitchen_satellite
    setup: {switch.pond: {state: unavailable}, binary_sensor.shed: {state: unavailable}}
    expect_response: [right]
    reject_response: [left is open, left one is open, left window is open, both]
  - turns: ["Has the tumble dryer finished yet?"]
    context_device: kitchen_satellite
    setup: {switch.pond: {state: unavailable}, binary_sensor.shed: {state: unavailable}}
    expect_failure:
      ["no", not, don't, doesn't, isn't, can't, cannot, couldn't, haven't, didn't, unable, nothing]
    reject_response: ["yes", dryer is off, it is still running, it has finished]
