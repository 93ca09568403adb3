# Model-labelled, and set aside for measuring: never train or tune on it.
# Reminders.
tests:
  - turns:
      - say: 夜8時に薬を飲むようにリマインドして
        expect_schedules:
          - due: 2027-06-22 20:00
            phrase: [薬]
      - {clock: '2027-06-22 20:00'}
    context_device: living_satellite
    expect_announcements:
      - satellite: living_satellite
        phrase: [薬]
