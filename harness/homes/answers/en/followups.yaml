# Model-labelled. Follow-ups.
tests:
  - turns:
      - {say: "Is the right-hand sitting room window open?", expect_response: ["yes", is open, it's open]}
      - "Since when?"
    context_device: kitchen_satellite
    setup: {switch.pond: {state: unavailable}, binary_sensor.shed: {state: unavailable}}
    expect_response:
      ["15:20", "15.20", "3:20", "3.20", twenty past three, three twenty, "5 hours", five hours]
