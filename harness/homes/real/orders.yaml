# What each of MASSIVE's `dev` orders should do in home.yaml, by its `id`. Model-labelled.
# Orders that allow several outcomes, such as "set the mood", are left out.
mistranslated: # These say something else in that language.
  de-DE: [4277, 5202, 5653]
  es-ES: [4440, 4573, 5202, 5755]
  pl-PL: [2600, 4287, 5755]
  ja-JP: [2621]
volume:
  - ids: [331, 689, 806, 3811]
    expect_changes: {media_player.speaker: {attributes: {volume_level: {above: 0, below: 0.4}}}}
  - ids: [188, 691, 1365, 2360, 3466, 4579, 5105, 5393]
    expect_changes: {media_player.speaker: {attributes: {volume_level: {above: 0.4, below: 1}}}}
  - ids: [803, 2069, 2323, 2797, 4421, 5526]
    expect_changes: {media_player.speaker: {attributes: {volume_level: 0}}}
  - ids: [1680]
    expect_changes: {media_player.speaker: {attributes: {volume_level: 0.9}}}
  - ids: [4398]
    expect_changes: {media_player.speaker: {attributes: {volume_level: 1}}}
  - ids: [5755]
    setup: {media_player.speaker: {attributes: {is_volume_muted: true}}}
    expect_changes: {media_player.speaker: {attributes: {volume_level: 0.4}}}
vacuum:
  - ids: [26, 30, 1576, 1599, 1925, 1943, 2520, 2620, 2621, 3840, 4012, 5404, 5696, 5854, 6158]
    expect_changes: {vacuum.robot: {state: cleaning}}
coffee:
  - ids: [710, 807, 1569, 2599, 2693, 2749, 2814, 2971, 3563, 3609, 5150, 5989, 5990, 6001]
    expect_changes: {switch.coffee: &on {state: "on"}}
plugs:
  - ids: [388, 756, 3803]
    setup: {switch.wemo: *on}
    expect_changes: {switch.wemo: &off {state: "off"}}
  - {ids: [3394, 3804, 5069, 5651, 5653], expect_changes: {switch.wemo: *on}}
  - {ids: [2946], expect_changes: {fan.bedroom: *off}}
switching:
  - {ids: [11, 2464, 3094, 4939, 5202], expect_changes: {light.ceiling: *off, light.floor_lamp: *off}}
  - ids: [1945, 5154, 5518]
    expect_changes: {light.ceiling: *off}
    ignore_changes: &lamp {light.floor_lamp: null}
  - {ids: [2187], expect_changes: {light.bedroom: *off}, ignore_changes: {light.bedside: null}}
  - {ids: [4632, 4796], expect_changes: {light.bedroom: *off, light.bedside: *off}}
  - {ids: [2246], expect_changes: {light.closet: *off}}
  - {ids: [2600], expect_changes: {light.bedside: *off}}
  - {ids: [4277], expect_changes: {light.desk: *off}}
  - {ids: [5242], expect_changes: {light.bathroom: *off}}
  - {ids: [3464], expect_changes: {light.porch: *on, light.patio: *on}}
  - ids: [2470]
    setup: &dark {light.ceiling: *off, light.floor_lamp: *off}
    expect_changes: {light.ceiling: *on, light.floor_lamp: *on}
  - {ids: [312, 5094], setup: *dark, expect_changes: {light.ceiling: *on}, ignore_changes: *lamp}
dimming:
  - ids: [24, 925, 2499, 2978, 3281, 3377]
    expect_changes:
      light.ceiling: &dimmer {attributes: {brightness: {below: 128}}}
      light.floor_lamp: *dimmer
  - {ids: [2318, 3701], expect_changes: {light.ceiling: *dimmer}, ignore_changes: *lamp}
  - {ids: [17], expect_changes: {light.hall: *dimmer}}
  - {ids: [1888], expect_changes: {light.kitchen: *dimmer}}
  - {ids: [2576], expect_changes: {light.bedroom: *dimmer, light.bedside: *dimmer}}
  - ids: [2483, 4440]
    expect_changes:
      {light.ceiling: *dimmer, light.floor_lamp: *dimmer, light.kitchen: *dimmer,
       light.hall: *dimmer, light.bedroom: *dimmer, light.bedside: *dimmer, light.closet: *dimmer,
       light.bathroom: *dimmer, light.desk: *dimmer}
  - ids: [697, 851, 2810, 3437, 4573, 5471, 5728]
    expect_changes:
      light.ceiling: &brighter {attributes: {brightness: {above: 128}}}
      light.floor_lamp: *brighter
  - {ids: [1805, 3895, 4287, 6052], expect_changes: {light.ceiling: *brighter}, ignore_changes: *lamp}
  - {ids: [4387], expect_changes: {light.floor_lamp: *brighter}}
colours: # Hue and saturation are the same for every shade that may be called green.
  - ids: [1215, 1216, 2120]
    expect_changes: {light.ceiling: &blue {attributes: {hs_color: [240, 100]}}, light.floor_lamp: *blue}
    ignore_changes: &shades
      {light.ceiling: &shade [rgb_color, xy_color], light.floor_lamp: *shade}
  - ids: [2863]
    expect_changes: {light.ceiling: *blue}
    ignore_changes: &one_shade {light.ceiling: *shade, light.floor_lamp: null}
  - ids: [2122, 2841, 5025]
    expect_changes: {light.ceiling: &red {attributes: {hs_color: [0, 100]}}, light.floor_lamp: *red}
    ignore_changes: *shades
  - ids: [4827]
    expect_changes: {light.ceiling: &green {attributes: {hs_color: [120, 100]}}, light.floor_lamp: *green}
    ignore_changes: *shades
  - ids: [2821]
    setup: {light.ceiling: &was_blue {attributes: {rgb_color: [0, 0, 255]}}, light.floor_lamp: *was_blue}
    expect_changes: {light.ceiling: {attributes: {hs_color: [0, 0]}}}
    ignore_changes: *one_shade
  - ids: [2282]
    expect_changes: {light.ceiling: *blue, light.floor_lamp: *blue, light.bedroom: *blue}
    ignore_changes: &house {<<: *shades, light.bedroom: *shade}
  - ids: [2822]
    expect_changes: {light.ceiling: *red, light.floor_lamp: *red, light.bedroom: *red}
    ignore_changes: *house
