# Model-labelled, and set aside for measuring: never train or tune on it.
# Lists, scored by the number of open items.
tests:
  - turns: [Add trash bags and olive oil to the Costco list]
    context_device: kitchen_satellite
    expect_changes:
      todo.costco: {state: 4}
