# Model-labelled, and set aside for measuring: never train or tune on it.
# The vacuum.
tests:
  - turns: ['Vas-y, lance l''aspi']
    context_device: salon_satellite
    expect_changes:
      vacuum.aspirateur_robot: {state: cleaning}
  - turns: [Renvoie l'aspirateur à sa base]
    context_device: cuisine_satellite
    setup:
      vacuum.aspirateur_robot: {state: cleaning}
    expect_changes:
      vacuum.aspirateur_robot: {state: returning}
