# Model-labelled, and set aside for measuring: never train or tune on it.
# Questions about states.
tests:
  - turns: [子供部屋、今何度？]
    context_device: bedroom_satellite
    expect_response: ['26']
  - turns: [どこか窓開いてる？]
    context_device: living_satellite
    expect_response: [和室]
