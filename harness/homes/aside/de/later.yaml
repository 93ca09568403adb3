# Model-labelled, and set aside for measuring: never train or tune on it.
# Orders for later.
tests:
  - turns:
      - say: Mach um halb zehn heute Abend die Nachttischlampe an
        expect_schedules:
          - {due: '2027-03-09 21:30'}
      - {clock: '2027-03-09 21:30'}
    context_device: stube_satellite
    expect_changes:
      light.nachttischlampe: {state: 'on'}
