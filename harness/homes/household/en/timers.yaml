# Model-labelled. Timers on the caller's satellite.
tests:
  - turns: [Set a pasta timer for nine minutes]
    context_device: kitchen_satellite
    expect_timers: [{device: kitchen_satellite, name: [pasta], minutes: 9}]
  - turns: [Give me an hour and a half on the timer please]
    context_device: office_satellite
    expect_timers: [{device: office_satellite, minutes: 90}]
  - turns: [Add two minutes to the ten-minute timer]
    context_device: kitchen_satellite
    timers: [{device: kitchen_satellite, minutes: 10}, {device: kitchen_satellite, minutes: 25}]
    expect_timers: [{device: kitchen_satellite, minutes: 12}, {device: kitchen_satellite, minutes: 25}]
  - turns: ["How long have the potatoes got left?"]
    context_device: kitchen_satellite
    timers: &two
      - {device: kitchen_satellite, name: potatoes, minutes: 37, seconds: 55}
      - {device: kitchen_satellite, name: rice, minutes: 14}
    expect_timers: *two
    expect_response: [37, 38, thirty-seven, thirty-eight, "37:*"]
  - turns: [Pause the timer for a sec]
    context_device: kitchen_satellite
    timers: [{device: kitchen_satellite, minutes: 20}]
    expect_timers: [{device: kitchen_satellite, minutes: 20, paused: true}]
  - turns: ["I don't need the rice timer any more, cancel it"]
    context_device: kitchen_satellite
    timers: *two
    expect_timers: [{device: kitchen_satellite, name: [potatoes], minutes: 37, seconds: 55}]
