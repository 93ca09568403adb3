# Model-labelled, and set aside for measuring: never train or tune on it.
# Timers.
tests:
  - turns: [Mets un minuteur de trente-cinq minutes pour la quiche]
    context_device: cuisine_satellite
    expect_timers:
      - device: cuisine_satellite
        name: [quiche]
        minutes: 35
