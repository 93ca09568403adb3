# Model-labelled, and set aside for measuring: never train or tune on it.
# Exceptions.
tests:
  - turns: [Éteins les lumières du salon sauf le ruban LED]
    context_device: salon_satellite
    expect_changes:
      light.plafonnier_du_salon: {state: 'off'}
      light.lampadaire: {state: 'off'}
