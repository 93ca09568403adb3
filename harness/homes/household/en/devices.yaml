# Model-labelled. Modes, presets, kelvin, selects, numbers, vacuums and tracks.
tests:
  - turns: [Set the thermostat to cool]
    expect_changes: {climate.thermostat: {state: cool}}
  - turns: [Put the bedroom fan in sleep mode]
    setup: {fan.bedroom: {state: "on", attributes: {preset_mode: normal}}}
    expect_changes: {fan.bedroom: {attributes: {preset_mode: sleep}}}
  - turns: [Make the office lamp 2700 kelvin]
    ignore_changes: {light.bulb_7f3a: [hs_color, rgb_color, xy_color]}
    expect_changes: {light.bulb_7f3a: {attributes: {color_temp_kelvin: 2700}}}
  - turns: ["Pause the vacuum, I'm on the phone"]
    setup: {vacuum.s8_a51c: {state: cleaning}}
    expect_changes: {vacuum.s8_a51c: {state: paused}}
  - turns: [Skip two songs]
    context_device: kitchen_satellite
    setup: {media_player.kitchen_speaker: {state: playing, attributes: {media_track: 4}}}
    expect_changes: {media_player.kitchen_speaker: {attributes: {media_track: 6}}}
  - turns: [Drop the car charger to ten amps]
    expect_changes: {number.charger_current: {state: 10}}
