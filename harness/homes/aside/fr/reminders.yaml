# Model-labelled, and set aside for measuring: never train or tune on it.
# Reminders.
tests:
  - turns:
      - say: Fais-moi penser à sortir les poubelles à vingt et une heures
        expect_schedules:
          - due: 2027-10-14 21:00
            phrase: [poubelle*]
      - {clock: '2027-10-14 21:00'}
    context_device: salon_satellite
    expect_announcements:
      - satellite: salon_satellite
        phrase: [poubelle*]
