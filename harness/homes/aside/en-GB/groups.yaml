# Model-labelled, and set aside for measuring: never train or tune on it.
# Groups and places.
tests:
  - turns: [Turn the lights out in the living room]
    context_device: kitchen_satellite
    expect_changes:
      light.sitting_room_ceiling_light: {state: 'off'}
      light.standard_lamp: {state: 'off'}
  - turns: [Switch off every light on the first floor]
    context_device: lounge_satellite
    expect_changes:
      light.bedroom_pendant: {state: 'off'}
      light.alfies_night_light: {state: 'off'}
      light.bathroom_light: {state: 'off'}
  - turns: [Both the kitchen lights to sixty per cent]
    context_device: lounge_satellite
    expect_changes:
      light.kitchen_spotlights:
        attributes:
          brightness: {above: 151, below: 155}
      light.worktop_lights:
        state: 'on'
        attributes:
          brightness: {above: 151, below: 155}
