# Model-labelled, and set aside for measuring: never train or tune on it.
# Reminders.
tests:
  - turns:
      - say: Remind me at eight thirty tonight to take the trash out
        expect_schedules:
          - due: 2027-07-15 20:30
            phrase: [trash]
      - {clock: '2027-07-15 20:30'}
    context_device: kitchen_satellite
    expect_announcements:
      - satellite: kitchen_satellite
        phrase: [trash]
