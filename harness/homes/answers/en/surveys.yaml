# Model-labelled. Which, how many, any, all, and comparisons.
tests:
  - turns: ["How many lights have we got burning in the whole house?"]
    context_device: kitchen_satellite
    setup: {switch.pond: {state: unavailable}, binary_sensor.shed: {state: unavailable}}
    expect_response: ["3", three]
    reject_response: [no lights, four lights, "4 lights", two lights are on, "2 lights are on"]
  - turns: ["Is anything in the house unlocked?"]
    context_device: bedroom_satellite
    setup: {switch.pond: {state: unavailable}, binary_sensor.shed: {state: unavailable}}
    expect_response: [front]
    reject_response:
      [curtains, fan, everything is locked, nothing is unlocked, back door lock is unlocked,
       back door is unlocked]
  - turns: ["Where's the chilliest room in the house just now?"]
    context_device: kitchen_satellite
    setup: {switch.pond: {state: unavailable}, binary_sensor.shed: {state: unavailable}}
    expect_response: [spare]
    reject_response: [kitchen is the coldest, bedroom is the coldest, sitting room is the coldest]
