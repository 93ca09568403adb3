# Model-labelled, and set aside for measuring: never train or tune on it.
# Exceptions.
tests:
  - turns: [Släck alla lampor i vardagsrummet utom fönsterlamporna]
    context_device: vard_satellite
    expect_changes:
      light.taklampa_vardagsrum: {state: 'off'}
      light.laslampa: {state: 'off'}
