# Model-labelled. Orders for later. It is Wednesday 13 May, 14:00.
tests:
  - turns:
      - say: Turn off the porch light at 11 pm
        expect_schedules: [{due: "2026-05-13 23:00", phrase: [porch]}]
      - clock: "2026-05-13 23:00"
    context_device: kitchen_satellite
    expect_changes: {light.porch: {state: "off"}}
  - turns:
      - say: In twenty minutes, switch the office lamp off
        expect_schedules: [{due: "2026-05-13 14:20", phrase: [office]}]
      - clock: "2026-05-13 14:20"
    context_device: office_satellite
    expect_changes: {light.bulb_7f3a: {state: "off"}}
  - turns:
      - say: When the washer finishes, put the dehumidifier on
        expect_schedules: [{due: null, phrase: [dehumidifier]}]
      - set: {sensor.washer: {state: finished}}
    context_device: kitchen_satellite
    expect_changes: {switch.plug_44d0: {state: "on"}}
  - turns:
      - say: Can you start the coffee machine tomorrow at seven
        expect_schedules: [{due: "2026-05-14 07:00", phrase: [coffee]}]
      - clock: "2026-05-14 07:00"
    context_device: bedroom_satellite
    expect_changes: {switch.plug_91be: {state: "on"}}
  - turns:
      - say: Open the garage door at six this evening
      - clock: "2026-05-13 18:00"
    context_device: kitchen_satellite
    expect_changes: {}
  - turns:
      - say: Run the bedroom fan for ten minutes
        expect_changes: {fan.bedroom: {state: "on"}}
        expect_schedules: [{due: "2026-05-13 14:10", phrase: [fan]}]
      - clock: "2026-05-13 14:10"
    context_device: bedroom_satellite
    expect_changes: {}
