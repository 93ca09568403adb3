# Model-labelled, and set aside for measuring: never train or tune on it.
# Lists, scored by the number of open items.
tests:
  - turns: ['We need washing-up liquid, pop it on the shopping list']
    context_device: kitchen_satellite
    expect_changes:
      todo.shopping_list: {state: 4}
  - turns: [I've got the crumpets so cross them off the list]
    context_device: kitchen_satellite
    expect_changes:
      todo.shopping_list: {state: 2}
