# Model-labelled, and set aside for measuring: never train or tune on it.
# Levels, steps and colours.
tests:
  - turns: [Spots up to ninety per cent]
    context_device: kitchen_satellite
    expect_changes:
      light.kitchen_spotlights:
        attributes:
          brightness: {above: 227, below: 231}
  - turns: [Turn the standard lamp down a touch]
    context_device: lounge_satellite
    expect_changes:
      light.standard_lamp:
        attributes:
          brightness: {above: 0, below: 128}
  - turns: [Could I have the hall light at a quarter]
    context_device: lounge_satellite
    expect_changes:
      light.hall_light:
        attributes:
          brightness: {above: 62, below: 66}
  - turns: [Make Alfie's night light a tiny bit brighter]
    context_device: kitchen_satellite
    expect_changes:
      light.alfies_night_light:
        attributes:
          brightness: {above: 60}
  - turns: [Do the alcove in red]
    context_device: lounge_satellite
    expect_changes:
      light.alcove_strip:
        state: 'on'
        attributes:
          hs_color: [0.0, 100.0]
    ignore_changes:
      light.alcove_strip: [rgb_color, xy_color]
  - turns: [Change the standard lamp to a warm white]
    context_device: lounge_satellite
    expect_changes:
      light.standard_lamp:
        attributes:
          color_temp_kelvin: {below: 3600}
    ignore_changes:
      light.standard_lamp: [hs_color, rgb_color, xy_color]
  - turns: ['bedside lamp on, thirty per cent']
    context_device: kitchen_satellite
    expect_changes:
      light.bedside_lamp:
        state: 'on'
        attributes:
          brightness: {above: 74, below: 78}
