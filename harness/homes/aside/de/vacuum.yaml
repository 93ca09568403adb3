# Model-labelled, and set aside for measuring: never train or tune on it.
# The vacuum.
tests:
  - turns: [Lass den Staubsauger mal loslegen]
    context_device: kueche_satellite
    expect_changes:
      vacuum.saugroboter: {state: cleaning}
