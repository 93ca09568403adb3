# Model-labelled, and set aside for measuring: never train or tune on it.
# Orders for later.
tests:
  - turns:
      - say: Enciende el termo mañana a las siete menos cuarto de la mañana
        expect_schedules:
          - {due: '2027-08-05 06:45'}
      - {clock: '2027-08-05 06:45'}
    context_device: dorm_satellite
    expect_changes:
      switch.termo_electrico: {state: 'on'}
