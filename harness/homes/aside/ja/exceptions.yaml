# Model-labelled, and set aside for measuring: never train or tune on it.
# Exceptions.
tests:
  - turns: [間接照明以外、リビングの電気消して]
    context_device: living_satellite
    expect_changes:
      light.living_ceiling: {state: 'off'}
      light.floor_lamp: {state: 'off'}
