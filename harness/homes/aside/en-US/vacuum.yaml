# Model-labelled, and set aside for measuring: never train or tune on it.
# The vacuum.
tests:
  - turns: [Have the Roborock start cleaning]
    context_device: kitchen_satellite
    expect_changes:
      vacuum.roborock_s8_pro_ultra: {state: cleaning}
  - turns: ['Okay, send the robot vacuum back to its charger']
    context_device: kitchen_satellite
    setup:
      vacuum.roborock_s8_pro_ultra: {state: cleaning}
    expect_changes:
      vacuum.roborock_s8_pro_ultra: {state: returning}
