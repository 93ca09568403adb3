# Model-labelled, and set aside for measuring: never train or tune on it.
# Implied wishes.
tests:
  - turns: [La lumière est restée allumée pour rien dans la salle de bains]
    context_device: cuisine_satellite
    expect_changes:
      light.lumiere_salle_de_bains: {state: 'off'}
