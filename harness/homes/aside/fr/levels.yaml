# Model-labelled, and set aside for measuring: never train or tune on it.
# Levels, steps and colours.
tests:
  - turns: [Le lustre à soixante-dix pour cent]
    context_device: cuisine_satellite
    expect_changes:
      light.lustre:
        attributes:
          brightness: {above: 176, below: 180}
  - turns: [Baisse un peu le lampadaire]
    context_device: salon_satellite
    expect_changes:
      light.lampadaire:
        attributes:
          brightness: {above: 0, below: 130}
  - turns: [Mets la veilleuse de Léo en bleu]
    context_device: salon_satellite
    expect_changes:
      light.veilleuse_de_leo:
        state: 'on'
        attributes:
          hs_color: [240.0, 100.0]
    ignore_changes:
      light.veilleuse_de_leo: [rgb_color, xy_color]
  - turns: [Mets-moi les spots à fond]
    context_device: cuisine_satellite
    expect_changes:
      light.spots_cuisine:
        attributes: {brightness: 255}
