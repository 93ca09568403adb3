# Model-labelled, and set aside for measuring: never train or tune on it.
# Lists, scored by the number of open items.
tests:
  - turns: [Stryk knäckebröd från inköpslistan]
    context_device: kok_satellite
    expect_changes:
      todo.inkopslista: {state: 2}
