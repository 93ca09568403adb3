# Model-labelled, and set aside for measuring: never train or tune on it.
# Reminders.
tests:
  - turns:
      - say: Remind me to ring Mum at ten past seven this evening
        expect_schedules:
          - due: 2027-01-19 19:10
            phrase: [Mum]
      - {clock: '2027-01-19 19:10'}
    context_device: lounge_satellite
    expect_announcements:
      - satellite: lounge_satellite
        phrase: [Mum]
