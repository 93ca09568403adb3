# Model-labelled, and set aside for measuring: never train or tune on it.
# Questions about states.
tests:
  - turns: ['How cold is it in Alfie''s room?']
    context_device: lounge_satellite
    expect_response: ['17', seventeen]
  - turns: ['What''s the central heating set to at the moment?']
    context_device: kitchen_satellite
    expect_response: ['19', nineteen]
