# Model-labelled. Lists, scored by the number of open items.
tests:
  - turns: ["We're nearly out of dishwashing liquid, whack it on the shopping list"]
    context_device: kitchen_satellite
    expect_changes: {todo.shopping: {state: 4}}
  - turns: ["Gutters are done, so tick that one off the weekend jobs"]
    context_device: kitchen_satellite
    expect_changes: {todo.jobs: {state: 2}}
  - turns: [Scrap the capsicum and the sunscreen from the shopping]
    context_device: kitchen_satellite
    expect_changes: {todo.shopping: {state: 1}}
