# Model-labelled, and set aside for measuring: never train or tune on it.
# Levels, steps and colours.
tests:
  - turns: [Bring the chandelier down to like forty percent]
    context_device: kitchen_satellite
    expect_changes:
      light.dining_room_chandelier:
        attributes:
          brightness: {above: 100, below: 104}
  - turns: [island lights full brightness]
    context_device: kitchen_satellite
    expect_changes:
      light.kitchen_island_pendants:
        attributes: {brightness: 255}
  - turns: [Put the hallway light on at 15 percent]
    context_device: primary_satellite
    expect_changes:
      light.zooz_zen77_upstairs_hallway_light:
        state: 'on'
        attributes:
          brightness: {above: 36, below: 40}
  - turns: [Can you dim the basement lights some]
    context_device: kitchen_satellite
    expect_changes:
      light.basement_recessed_lights:
        attributes:
          brightness: {above: 0, below: 255}
  - turns: [Bump the floor lamp up a little]
    context_device: kitchen_satellite
    expect_changes:
      light.hue_color_lamp_1_floor_lamp:
        attributes:
          brightness: {above: 153}
  - turns: [Make Maya's lamp green]
    context_device: primary_satellite
    expect_changes:
      light.lifx_a19_mayas_lamp:
        attributes:
          hs_color: [120.0, 100.0]
    ignore_changes:
      light.lifx_a19_mayas_lamp: [rgb_color, xy_color]
  - turns: [I want the TV backlight blue]
    context_device: kitchen_satellite
    expect_changes:
      light.govee_h6199_tv_backlight:
        state: 'on'
        attributes:
          hs_color: [240.0, 100.0]
    ignore_changes:
      light.govee_h6199_tv_backlight: [rgb_color, xy_color]
  - turns: [Set the fan in here to 75 percent]
    context_device: primary_satellite
    expect_changes:
      fan.primary_bedroom_ceiling_fan:
        state: 'on'
        attributes: {percentage: 75}
  - turns: [Slow the living room fan down]
    context_device: kitchen_satellite
    expect_changes:
      fan.haiku_living_room_fan:
        attributes:
          percentage: {above: 0, below: 50}
