# Model-labelled, and set aside for measuring: never train or tune on it.
# Conditions, checked now.
tests:
  - turns: [Om ytterdörren är olåst så lås den]
    context_device: vard_satellite
    expect_changes:
      lock.ytterdorr: {state: locked}
