# Model-labelled. Follow-ups.
tests:
  - turns:
      - {say: "Any lights on in the basement?", expect_response: ["yes", den, sconces]}
      - "How about upstairs?"
    context_device: kitchen_satellite
    setup: {switch.curling: {state: unavailable}, binary_sensor.sump: {state: unavailable}}
    expect_response: ["yes", vanity, bathroom]
    reject_response: [sconces, no lights, none]
