# Model-labelled, and set aside for measuring: never train or tune on it.
# Sentences that must change nothing.
tests:
  - turns: ['Chez ma sœur les volets se ferment tout seuls le soir, c''est pratique']
    context_device: salon_satellite
    expect_changes: {}
  - turns: [N'éteins surtout pas la pompe de l'aquarium]
    context_device: salon_satellite
    expect_changes: {}
  - turns: [Préchauffe le four à cent quatre-vingts]
    context_device: cuisine_satellite
    expect_changes: {}
  - turns: ['C''est quoi la capitale de la Slovénie, déjà ?']
    context_device: cuisine_satellite
    expect_changes: {}
