# Model-labelled, and set aside for measuring: never train or tune on it.
# Orders for later.
tests:
  - turns:
      - say: Turn the pool pump off in forty-five minutes
        expect_schedules:
          - {due: '2027-07-15 19:55'}
      - {clock: '2027-07-15 19:55'}
    context_device: kitchen_satellite
    expect_changes:
      switch.pentair_intellicenter_pool_pump: {state: 'off'}
  - turns:
      - say: At 9:30 tonight turn on the dehumidifier
        expect_schedules:
          - {due: '2027-07-15 21:30'}
      - {clock: '2027-07-15 21:30'}
    context_device: kitchen_satellite
    expect_changes:
      switch.thirdreality_plug_dehumidifier: {state: 'on'}
