# Model-labelled, and set aside for measuring: never train or tune on it.
# Groups and places.
tests:
  - turns: ['Lights off in here, thanks']
    context_device: kitchen_satellite
    expect_changes:
      light.kitchen_kitchen_ceiling_lights: {state: 'off'}
      light.kitchen_island_pendants: {state: 'off'}
  - turns: [Shut off all the lights upstairs]
    context_device: kitchen_satellite
    expect_changes:
      light.hue_white_lamp_dana_nightstand: {state: 'off'}
      light.primary_bathroom_vanity_lights: {state: 'off'}
      light.lifx_a19_mayas_lamp: {state: 'off'}
  - turns: ['I left the lights on in the office, can you turn them off']
    context_device: primary_satellite
    expect_changes:
      light.elgato_key_light_air: {state: 'off'}
      light.office_office_overhead: {state: 'off'}
