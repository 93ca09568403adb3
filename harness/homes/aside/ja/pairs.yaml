# Model-labelled, and set aside for measuring: never train or tune on it.
# Two targets.
tests:
  - turns: [和室と廊下の電気をつけて]
    context_device: living_satellite
    expect_changes:
      light.washitsu: {state: 'on'}
      light.hall: {state: 'on'}
