# Model-labelled, and set aside for measuring: never train or tune on it.
# Corrections.
tests:
  - turns: [キッチンの電気消して、あ、違う、子供部屋のほう]
    context_device: living_satellite
    expect_changes:
      light.kids: {state: 'off'}
