# Model-labelled. Reminders and alarms. It is Wednesday 13 May, 14:00.
tests:
  - turns:
      - say: Remind me to call the dentist at 5
        expect_schedules: [{due: "2026-05-13 17:00", phrase: [dentist]}]
      - clock: "2026-05-13 17:00"
    context_device: office_satellite
    expect_announcements: [{satellite: office_satellite, phrase: [dentist]}]
  - turns:
      - say: "In three quarters of an hour, remind me the bread needs to go in"
        expect_schedules: [{due: "2026-05-13 14:45", phrase: [bread]}]
      - clock: "2026-05-13 14:45"
    context_device: kitchen_satellite
    expect_announcements: [{satellite: kitchen_satellite, phrase: [bread]}]
  - turns:
      - say: Wake me at 7 on weekdays
        expect_schedules: [{due: "2026-05-15 07:00"}]
      - clock: "2026-05-15 07:00"
    context_now: "2026-05-14 22:00+01:00"
    context_device: bedroom_satellite
    expect_announcements: [{satellite: bedroom_satellite}]
    expect_schedules: [{due: "2026-05-18 07:00", repeats: true}]
  - turns:
      - say: Set an alarm for half past six tomorrow morning
        expect_schedules: [{due: "2026-05-14 06:30"}]
      - clock: "2026-05-14 06:30"
    context_device: bedroom_satellite
    expect_announcements: [{satellite: bedroom_satellite}]
  - turns:
      - say: "Don't let me forget to put the bins out at 8 tonight"
        expect_schedules: &bins [{due: "2026-05-13 20:00", phrase: [bins, bin]}]
      - {say: "What reminders have I got?", new_conversation: true}
    context_device: kitchen_satellite
    expect_schedules: *bins
    expect_response: [bins, bin]
  - turns:
      - Remind me at 4 pm to water the tomatoes
      - say: And remind me at 6 pm to feed the cat
        expect_schedules:
          - {due: "2026-05-13 16:00", phrase: [tomatoes]}
          - &cat {due: "2026-05-13 18:00", phrase: [cat]}
      - {say: Cancel the reminder about the tomatoes, new_conversation: true}
    context_device: kitchen_satellite
    expect_schedules: [*cat]
