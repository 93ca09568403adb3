# Model-labelled, and set aside for measuring: never train or tune on it.
# Timers.
tests:
  - turns: [Gimme a twelve minute timer for the corn]
    context_device: kitchen_satellite
    expect_timers:
      - device: kitchen_satellite
        name: [corn]
        minutes: 12
