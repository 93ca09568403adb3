# Model-labelled, and set aside for measuring: never train or tune on it.
# Reminders.
tests:
  - turns:
      - say: Recuérdame a las diez de la noche que recoja la ropa del tendedero
        expect_schedules:
          - due: 2027-08-04 22:00
            phrase: [ropa]
      - {clock: '2027-08-04 22:00'}
    context_device: salon_satellite
    expect_announcements:
      - satellite: salon_satellite
        phrase: [ropa]
