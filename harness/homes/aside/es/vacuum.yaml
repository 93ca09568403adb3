# Model-labelled, and set aside for measuring: never train or tune on it.
# The vacuum.
tests:
  - turns: ['Pon el robot a aspirar, porfa']
    context_device: salon_satellite
    expect_changes:
      vacuum.robot_aspirador: {state: cleaning}
