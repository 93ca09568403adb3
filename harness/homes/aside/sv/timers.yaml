# Model-labelled, and set aside for measuring: never train or tune on it.
# Timers.
tests:
  - turns: [Sätt en timer på en kvart]
    context_device: kok_satellite
    expect_timers:
      - {device: kok_satellite, minutes: 15}
