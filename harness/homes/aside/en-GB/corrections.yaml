# Model-labelled, and set aside for measuring: never train or tune on it.
# Corrections.
tests:
  - turns: ['Close the kitchen blind, sorry, I mean the bedroom one']
    context_device: lounge_satellite
    expect_changes:
      cover.bedroom_blind: {state: closed}
