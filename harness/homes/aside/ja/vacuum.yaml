# Model-labelled, and set aside for measuring: never train or tune on it.
# The vacuum.
tests:
  - turns: [お掃除ロボット動かして]
    context_device: living_satellite
    expect_changes:
      vacuum.robot: {state: cleaning}
