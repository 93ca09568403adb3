# Model-labelled, and set aside for measuring: never train or tune on it.
# Questions about states.
tests:
  - turns: ['What''s the pool temperature at?']
    context_device: kitchen_satellite
    expect_response: ['83', eighty-three]
  - turns: ['Did I leave any windows open?']
    context_device: primary_satellite
    expect_response: [guest]
