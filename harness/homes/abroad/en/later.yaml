# Model-labelled. Orders for later, reminders, alarms and timers. It is Friday 6 November, 16:45.
tests:
  - turns:
      - say: Have the festoon lights come on at ten to eight tonight
        expect_schedules: [{due: "2026-11-06 19:50"}]
      - {clock: "2026-11-06 19:50"}
    context_device: kitchen_satellite
    expect_changes: {light.festoon: {state: "on"}}
  - turns:
      - {say: "Once the dryer stops, switch the laundry light off", expect_schedules: [{due: null}]}
      - {set: {binary_sensor.dryer: {state: "off"}}}
    context_device: kitchen_satellite
    expect_changes: {light.laundry: {state: "off"}}
  - turns:
      - say: Give me a nudge in twenty-five minutes to move the sprinkler
        expect_schedules: [{due: "2026-11-06 17:10", phrase: [sprinkler]}]
      - {clock: "2026-11-06 17:10"}
    context_device: kitchen_satellite
    expect_announcements: [{satellite: kitchen_satellite, phrase: [sprinkler]}]
  - turns:
      - say: "I need to be up at quarter to five tomorrow morning, set an alarm"
        expect_schedules: [{due: "2026-11-07 04:45"}]
      - {clock: "2026-11-07 04:45"}
    context_device: master_satellite
    expect_announcements: [{satellite: master_satellite}]
  - turns: ["Time the snags for me, seven and a half minutes"]
    context_device: kitchen_satellite
    expect_timers: [{device: kitchen_satellite, minutes: 7, seconds: 30}]
  - turns: [Take ten minutes off the pavlova timer]
    context_device: kitchen_satellite
    timers:
      - {device: kitchen_satellite, name: pavlova, minutes: 75}
      - {device: kitchen_satellite, name: corn, minutes: 12}
    expect_timers:
      - {device: kitchen_satellite, name: [pavlova], minutes: 65}
      - {device: kitchen_satellite, name: [corn], minutes: 12}
