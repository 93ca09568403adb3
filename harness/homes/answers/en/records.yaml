# Model-labelled. History, forecasts and calendars. It is Thursday 17 September, 20:35.
tests:
  - turns: ["When did somebody last open the back door?"]
    context_device: kitchen_satellite
    setup: {switch.pond: {state: unavailable}, binary_sensor.shed: {state: unavailable}}
    expect_response:
      ["17:48", "17.48", "5:48", "5.48", five forty-eight, twelve minutes to six, "47 minutes",
       forty-seven minutes, "3 hours", three hours]
    reject_response: ["7:12", "07:12"]
  - turns: ["Will I want a brolly tomorrow?"]
    context_device: kitchen_satellite
    setup: {switch.pond: {state: unavailable}, binary_sensor.shed: {state: unavailable}}
    expect_response: ["yes", "rain*", pouring, wet, "downpour*", "shower*"]
    reject_response: [no rain, won't need, will not need, will be dry, sunny]
  - turns: ["Have we anything in the diary for Saturday?"]
    context_device: kitchen_satellite
    setup: {switch.pond: {state: unavailable}, binary_sensor.shed: {state: unavailable}}
    expect_response: [ceilidh]
    reject_response: [chimney, flu, nothing]
