# Model-labelled, and set aside for measuring: never train or tune on it.
# Two targets.
tests:
  - turns: [Turn off the utility light and the bathroom light]
    context_device: kitchen_satellite
    expect_changes:
      light.utility_light: {state: 'off'}
      light.bathroom_light: {state: 'off'}
  - turns: [Shut the curtains and put the alcove lights on]
    context_device: lounge_satellite
    expect_changes:
      cover.sitting_room_curtains: {state: closed}
      light.alcove_strip: {state: 'on'}
