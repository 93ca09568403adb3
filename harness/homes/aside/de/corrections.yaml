# Model-labelled, and set aside for measuring: never train or tune on it.
# Corrections.
tests:
  - turns: ['Schalt die Schreibtischlampe aus, ach nee, die Spiegelleuchte']
    context_device: kueche_satellite
    expect_changes:
      light.spiegelleuchte: {state: 'off'}
