# Model-labelled, and set aside for measuring: never train or tune on it.
# Follow-ups over two turns.
tests:
  - turns:
      - say: Turn on the air purifier
        expect_changes:
          fan.levoit_core_400s_air_purifier: {state: 'on'}
      - Put it on fifty percent
    context_device: kitchen_satellite
    expect_changes:
      fan.levoit_core_400s_air_purifier:
        state: 'on'
        attributes: {percentage: 50}
  - turns:
      - say: Turn off the garage light
        expect_changes:
          light.ratgdov25i_4c1e_light: {state: 'off'}
      - And the dining room too
    context_device: kitchen_satellite
    expect_changes:
      light.ratgdov25i_4c1e_light: {state: 'off'}
      light.dining_room_chandelier: {state: 'off'}
