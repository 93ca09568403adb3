# Model-labelled, and set aside for measuring: never train or tune on it.
# Two targets.
tests:
  - turns: [Turn on the foyer light and the backyard floodlight]
    context_device: kitchen_satellite
    expect_changes:
      light.inovelli_vzm31_sn_foyer_light: {state: 'on'}
      light.ring_floodlight_cam_backyard_light: {state: 'on'}
  - turns: [Lock the front door and shut off the basement lights]
    context_device: primary_satellite
    expect_changes:
      lock.schlage_encode_front_door: {state: locked}
      light.basement_recessed_lights: {state: 'off'}
