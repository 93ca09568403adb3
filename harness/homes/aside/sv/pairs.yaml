# Model-labelled, and set aside for measuring: never train or tune on it.
# Two targets.
tests:
  - turns: [Tänd bänkbelysningen och stäng av köksfläkten]
    context_device: kok_satellite
    expect_changes:
      light.bankbelysning: {state: 'on'}
      fan.koksflakt: {state: 'off'}
