# Model-labelled, and set aside for measuring: never train or tune on it.
# Reminders.
tests:
  - turns:
      - say: Påminn mig om att lägga in mer ved om tjugo minuter
        expect_schedules:
          - due: 2027-02-12 16:50
            phrase: [ved]
      - {clock: '2027-02-12 16:50'}
    context_device: vard_satellite
    expect_announcements:
      - satellite: vard_satellite
        phrase: [ved]
