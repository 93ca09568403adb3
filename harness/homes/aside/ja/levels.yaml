# Model-labelled, and set aside for measuring: never train or tune on it.
# Levels, steps and colours.
tests:
  - turns: [読書灯を30パーセントでつけて]
    context_device: bedroom_satellite
    expect_changes:
      light.reading:
        state: 'on'
        attributes:
          brightness: {above: 74, below: 78}
  - turns: [フロアランプ、もうちょっと明るくして]
    context_device: living_satellite
    expect_changes:
      light.floor_lamp:
        attributes:
          brightness: {above: 120}
  - turns: [間接照明を青にしてみて]
    context_device: living_satellite
    expect_changes:
      light.indirect:
        attributes:
          hs_color: [240.0, 100.0]
    ignore_changes:
      light.indirect: [rgb_color, xy_color]
  - turns: [ここの照明、少し暗くしてください]
    context_device: bedroom_satellite
    expect_changes:
      light.bedroom:
        attributes:
          brightness: {above: 0, below: 200}
