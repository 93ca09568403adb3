# Model-labelled, and set aside for measuring: never train or tune on it.
# Timers.
tests:
  - turns: [カップ麺作るから3分計って]
    context_device: living_satellite
    expect_timers:
      - {device: living_satellite, minutes: 3}
