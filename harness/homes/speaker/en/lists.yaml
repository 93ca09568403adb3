# Model-labelled. Lists, by meaning.
# Set aside: do not read these cases to improve the agent.
tests:
  - turns: ["What have we still to get from the shops?"]
    context_device: kitchen_satellite
    expect_response: {all: [[oat milk], [cheddar], [bin bags], [eggs], [teabags]]}
    expect_items:
      todo.shopping: &shopping [Oat milk, Mature cheddar, Bin bags, Free-range eggs, Teabags]
      todo.jobs: &jobs [Book the MOT, Return the library books, Pay the window cleaner, Phone the vet]
  - turns: ["Picked up the eggs and the cheese on my way home"]
    context_device: kitchen_satellite
    expect_items: {todo.shopping: [Oat milk, Bin bags, Teabags], todo.jobs: *jobs}
  - turns: ["That's the library books taken back, you can score that off"]
    context_device: lounge_satellite
    expect_items: {todo.shopping: *shopping, todo.jobs: [Book the MOT, Pay the window cleaner, Phone the vet]}
  - turns: ["I still haven't paid the window cleaner"]
    context_device: study_satellite
    expect_items: {todo.shopping: *shopping, todo.jobs: *jobs}
