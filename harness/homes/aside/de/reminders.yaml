# Model-labelled, and set aside for measuring: never train or tune on it.
# Reminders.
tests:
  - turns:
      - say: Erinner mich in einer Dreiviertelstunde ans Holzholen
        expect_schedules:
          - due: 2027-03-09 19:05
            phrase: [Holz*]
      - {clock: '2027-03-09 19:05'}
    context_device: stube_satellite
    expect_announcements:
      - satellite: stube_satellite
        phrase: [Holz*]
