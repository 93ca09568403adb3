# Model-labelled, and set aside for measuring: never train or tune on it.
# Exceptions.
tests:
  - turns: [Ground floor lights off apart from the kitchen]
    context_device: kitchen_satellite
    expect_changes:
      light.sitting_room_ceiling_light: {state: 'off'}
      light.standard_lamp: {state: 'off'}
      light.hall_light: {state: 'off'}
      light.utility_light: {state: 'off'}
  - turns: [Turn off all the lights in the house but not Alfie's night light]
    context_device: lounge_satellite
    expect_changes:
      light.sitting_room_ceiling_light: {state: 'off'}
      light.standard_lamp: {state: 'off'}
      light.kitchen_spotlights: {state: 'off'}
      light.hall_light: {state: 'off'}
      light.utility_light: {state: 'off'}
      light.bedroom_pendant: {state: 'off'}
      light.bathroom_light: {state: 'off'}
      light.loft_light: {state: 'off'}
