# Model-labelled, and set aside for measuring: never train or tune on it.
# Conditions, checked now.
tests:
  - turns: ['If the basement humidity''s over sixty percent, turn on the dehumidifier']
    context_device: kitchen_satellite
    expect_changes:
      switch.thirdreality_plug_dehumidifier: {state: 'on'}
  - turns: ['If Marcus is home, lock the front door']
    context_device: kitchen_satellite
    expect_changes: {}
