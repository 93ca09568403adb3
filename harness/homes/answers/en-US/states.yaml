# Model-labelled. States, attributes, what is playing, twins, and devices that the home lacks.
tests:
  - turns: ["What'd we leave the thermostat set at?"]
    context_device: kitchen_satellite
    setup: {switch.curling: {state: unavailable}, binary_sensor.sump: {state: unavailable}}
    expect_response: ["71", seventy-one]
    reject_response: [set to 67, set at 67]
  - turns: ["Is garage door two up or down?"]
    context_device: kitchen_satellite
    setup: {switch.curling: {state: unavailable}, binary_sensor.sump: {state: unavailable}}
    expect_response: [open, up]
    reject_response: ["2 is closed", two is closed, it's closed, it is closed, is down]
  - turns: ["How hot is the hot tub right now?"]
    context_device: kitchen_satellite
    setup: {switch.curling: {state: unavailable}, binary_sensor.sump: {state: unavailable}}
    expect_failure:
      ["no", not, don't, doesn't, isn't, can't, cannot, couldn't, haven't, didn't, unable, nothing]
    reject_response: [degrees, "°F", "61", "67", "69", "72"]
  - turns: ["Is there anything playing anywhere in the house?"]
    context_device: kitchen_satellite
    setup: {switch.curling: {state: unavailable}, binary_sensor.sump: {state: unavailable}}
    expect_response: ["no", nothing, not, isn't, none, idle]
    reject_response: ["yes", TV is playing, kitchen speaker is playing]
