# Model-labelled, and set aside for measuring: never train or tune on it.
# Orders for later.
tests:
  - turns:
      - say: Put the electric blanket on at quarter to ten tonight
        expect_schedules:
          - {due: '2027-01-19 21:45'}
      - {clock: '2027-01-19 21:45'}
    context_device: lounge_satellite
    expect_changes:
      switch.electric_blanket: {state: 'on'}
  - turns:
      - say: Switch the immersion heater off in half an hour
        expect_schedules:
          - {due: '2027-01-19 18:10'}
      - {clock: '2027-01-19 18:10'}
    context_device: kitchen_satellite
    expect_changes:
      switch.immersion_heater: {state: 'off'}
