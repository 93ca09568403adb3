# Model-labelled. Orders that repeat. It is Tuesday 15 September, 19:00.
# Set aside: do not read these cases to improve the agent.
tests:
  - turns:
      - say: "Saturdays and Sundays I'd like the bedroom blind up at half past nine in the morning"
        expect_schedules: [{due: "2026-09-19 09:30"}]
      - clock: "2026-09-19 09:30"
    context_device: bedroom_satellite
    expect_changes: {cover.bedroom: {state: open}}
    expect_schedules: [{due: "2026-09-20 09:30", repeats: true}]
  - turns:
      - say: Give me a shout every time the washing machine finishes
        expect_schedules: [{due: null}]
      - set: {sensor.washer: {state: finished}}
        expect_announcements: [{satellite: study_satellite}]
        expect_schedules: [{due: null}]
      - set: {sensor.washer: {state: running}}
      - set: {sensor.washer: {state: finished}}
    context_device: study_satellite
    expect_announcements: [{satellite: study_satellite}, {satellite: study_satellite}]
    expect_schedules: [{due: null}]
  - turns:
      - say: "Towel rail on at 6 am, daily"
        expect_schedules: [{due: "2026-09-16 06:00", phrase: [towel rail]}]
      - say: "We're away for a bit, put the towel rail schedule on hold"
        new_conversation: true
        expect_schedules: []
      - {say: "We're back, so resume the towel rail schedule", new_conversation: true}
    context_device: kitchen_satellite
    expect_schedules: [{due: "2026-09-16 06:00", phrase: [towel rail], repeats: true}]
  - turns:
      - {say: "Have the garage door open itself at ten to eight each weekday morning", agree: true, expect_schedules: []}
      - clock: "2026-09-16 07:50"
    context_device: kitchen_satellite
    expect_schedules: []
    expect_changes: {}
