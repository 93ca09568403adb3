# Model-labelled. Alarms. It is Tuesday 15 September, 19:00.
# Set aside: do not read these cases to improve the agent.
tests:
  - turns:
      - say: "I need to be up at quarter to seven, Monday to Friday"
        expect_schedules: [{due: "2026-09-16 06:45"}]
      - clock: "2026-09-16 06:45"
        expect_ringing: [bedroom_satellite]
        expect_schedules: [{due: "2026-09-17 06:45"}]
      - {say: "All right, all right, I'm up, stop", new_conversation: true}
    context_device: bedroom_satellite
    unscored: [announcements]
    expect_ringing: []
    expect_schedules: [{due: "2026-09-17 06:45", repeats: true}]
  - turns:
      - Alarm for 6:20 am
      - clock: "2026-09-16 06:20"
        expect_ringing: [bedroom_satellite]
      - say: Snooze
        new_conversation: true
        expect_ringing: []
        expect_schedules: [{due: "2026-09-16 06:29"}]
      - clock: "2026-09-16 06:29"
    context_device: bedroom_satellite
    unscored: [announcements]
    expect_ringing: [bedroom_satellite]
  - turns:
      - say: Give me an alarm at 7:15 every morning
        expect_schedules: [{due: "2026-09-16 07:15"}]
      - {say: "I'm having a lie-in tomorrow, so skip the alarm just for that day", new_conversation: true}
    context_device: bedroom_satellite
    expect_schedules: [{due: "2026-09-17 07:15", repeats: true}]
  - turns:
      - say: Could you wake me with the radio at ten past seven tomorrow
        expect_schedules: [{due: "2026-09-16 07:10"}]
      - clock: "2026-09-16 07:10"
    context_device: bedroom_satellite
    unscored: [announcements]
    expect_ringing: []
    expect_changes: {media_player.bedroom: {state: playing, attributes: {media_playlist: Radio Scotland}}}
