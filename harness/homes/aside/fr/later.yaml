# Model-labelled, and set aside for measuring: never train or tune on it.
# Orders for later.
tests:
  - turns:
      - say: Dans un quart d'heure, éteins la télé
        expect_schedules:
          - {due: '2027-10-14 19:15'}
      - {clock: '2027-10-14 19:15'}
    context_device: salon_satellite
    expect_changes:
      media_player.televiseur: {state: 'off'}
