# Model-labelled, and set aside for measuring: never train or tune on it.
# Timers.
tests:
  - turns: ['Timer for the fish fingers, fourteen minutes']
    context_device: kitchen_satellite
    expect_timers:
      - device: kitchen_satellite
        name: [fish]
        minutes: 14
