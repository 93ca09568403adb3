# Model-labelled, and set aside for measuring: never train or tune on it.
# The vacuum.
tests:
  - turns: [Set the hoover going]
    context_device: lounge_satellite
    expect_changes:
      vacuum.robot_vacuum: {state: cleaning}
  - turns: ['Pause the hoover, I''m on the phone']
    context_device: kitchen_satellite
    setup:
      vacuum.robot_vacuum: {state: cleaning}
    expect_changes:
      vacuum.robot_vacuum: {state: paused}
