# Model-labelled. Undoing and correcting.
tests:
  - turns:
      - say: Set the kitchen light to 20 percent
        expect_changes: {light.kitchen: {attributes: {brightness: 51}}}
      - Undo that
    context_device: kitchen_satellite
    expect_changes: {}
  - turns:
      - say: Turn the thermostat up to 24
        expect_changes: {climate.thermostat: {attributes: {temperature: 24}}}
      - "Actually, put it back how it was"
    context_device: kitchen_satellite
    expect_changes: {}
  - turns:
      - say: Turn on the left bedside lamp
        expect_changes: {light.bulb_c210: {state: "on"}}
      - "No, the other one"
    context_device: bedroom_satellite
    expect_changes: {light.bulb_c211: {state: "on"}}
  - turns:
      - say: Switch off the kitchen light
        expect_changes: {light.kitchen: {state: "off"}}
      - "Sorry, wrong one, I meant the porch light"
    context_device: office_satellite
    expect_changes: {light.porch: {state: "off"}}
  - turns:
      - say: Turn off all the lights downstairs
        expect_changes: {light.kitchen: {state: "off"}, light.lounge_ceiling: {state: "off"}}
      - "Oops, take that back"
    context_device: office_satellite
    expect_changes: {}
  - turns:
      - say: Activate the bedtime scene
        ignore_changes: &scene {scene.1714820990: null}
        expect_changes:
          light.kitchen: {state: "off"}
          light.lounge_ceiling: {state: "off"}
          light.bulb_c210: {state: "on"}
      - "Oh no, undo"
    context_device: bedroom_satellite
    ignore_changes: *scene
    expect_changes: {}
