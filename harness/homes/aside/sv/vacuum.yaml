# Model-labelled, and set aside for measuring: never train or tune on it.
# The vacuum.
tests:
  - turns: [Kör igång dammsugaren]
    context_device: vard_satellite
    expect_changes:
      vacuum.robotdammsugare: {state: cleaning}
