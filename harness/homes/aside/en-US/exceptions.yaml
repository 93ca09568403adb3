# Model-labelled, and set aside for measuring: never train or tune on it.
# Exceptions.
tests:
  - turns: [Turn off the living room lights except for the floor lamp]
    context_device: kitchen_satellite
    expect_changes:
      light.living_room_main_lights: {state: 'off'}
  - turns: ['All the upstairs lights off, but leave Maya''s on']
    context_device: primary_satellite
    expect_changes:
      light.hue_white_lamp_dana_nightstand: {state: 'off'}
      light.primary_bathroom_vanity_lights: {state: 'off'}
