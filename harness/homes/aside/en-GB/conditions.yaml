# Model-labelled, and set aside for measuring: never train or tune on it.
# Conditions, checked now.
tests:
  - turns: ['If it''s below five degrees outside, turn the pond pump off']
    context_device: lounge_satellite
    expect_changes:
      switch.pond_pump: {state: 'off'}
