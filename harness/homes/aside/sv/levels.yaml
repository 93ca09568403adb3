# Model-labelled, and set aside for measuring: never train or tune on it.
# Levels, steps and colours.
tests:
  - turns: ['Lampan över köksbordet på trettio procent, tack']
    context_device: kok_satellite
    expect_changes:
      light.koksbordslampa:
        attributes:
          brightness: {above: 74, below: 78}
  - turns: [Gör läslampan lite starkare]
    context_device: vard_satellite
    expect_changes:
      light.laslampa:
        attributes:
          brightness: {above: 120}
  - turns: [Gör Ebbas slinga gul]
    context_device: kok_satellite
    expect_changes:
      light.ebbas_ljusslinga:
        attributes:
          hs_color: [60.0, 100.0]
    ignore_changes:
      light.ebbas_ljusslinga: [rgb_color, xy_color]
  - turns: [Sätt fläkten på max]
    context_device: kok_satellite
    expect_changes:
      fan.koksflakt:
        attributes: {percentage: 100}
