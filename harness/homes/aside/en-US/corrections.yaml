# Model-labelled, and set aside for measuring: never train or tune on it.
# Corrections.
tests:
  - turns: ['Turn on the guest room light, no wait, the upstairs hallway light']
    context_device: kitchen_satellite
    expect_changes:
      light.zooz_zen77_upstairs_hallway_light: {state: 'on'}
  - turns: ['Set the ecobee to 70, actually make that 72']
    context_device: kitchen_satellite
    expect_changes:
      climate.ecobee_main_floor_thermostat:
        attributes: {temperature: 72}
