# Model-labelled, and set aside for measuring: never train or tune on it.
# Corrections.
tests:
  - turns: ['Allume la lampe de chevet à cinquante pour cent, non, plutôt vingt']
    context_device: cuisine_satellite
    expect_changes:
      light.lampe_de_chevet:
        state: 'on'
        attributes:
          brightness: {above: 49, below: 53}
