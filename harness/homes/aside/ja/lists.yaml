# Model-labelled, and set aside for measuring: never train or tune on it.
# Lists, scored by the number of open items.
tests:
  - turns: [買い物リストに納豆と卵を入れといて]
    context_device: living_satellite
    expect_changes:
      todo.shopping: {state: 5}
