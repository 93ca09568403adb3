# Model-labelled, and set aside for measuring: never train or tune on it.
# Two targets.
tests:
  - turns: [Éteins l'imprimante et la lampe de bureau]
    context_device: salon_satellite
    expect_changes:
      switch.imprimante: {state: 'off'}
      light.lampe_de_bureau: {state: 'off'}
