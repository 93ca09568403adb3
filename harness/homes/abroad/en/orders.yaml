# Model-labelled. Orders to one device or scene.
tests:
  - turns: ["Chuck the kettle on for us, would you"]
    context_device: kitchen_satellite
    expect_changes: {switch.kettle: {state: "on"}}
  - turns: ["Sun's right in my eyes here, I need that blind all the way down"]
    context_device: study_satellite
    expect_changes: {cover.powerview_1366: {state: closed}}
  - turns: ["Downlights at about a fifth, thanks"]
    context_device: family_satellite
    expect_changes: {light.downlights: {attributes: {brightness: {above: 49, below: 53}}}}
  - turns: [Knock a degree and a half off the family room aircon]
    context_device: kitchen_satellite
    expect_changes: {climate.ac_family: {attributes: {temperature: 22.5}}}
  - turns: ["Could the baby's light go red? It's meant to help her settle"]
    context_device: kitchen_satellite
    ignore_changes: {light.mini_colour_b368: [hs_color, xy_color]}
    expect_changes: {light.mini_colour_b368: {attributes: {rgb_color: [255, 0, 0]}}}
  - turns: [Get the bedroom aircon going on cool]
    context_device: kitchen_satellite
    expect_changes: {climate.sky_f261: {state: cool}}
  - turns: ["There's crumbs everywhere, send the robovac out"]
    context_device: kitchen_satellite
    expect_changes: {vacuum.deebot_t20_c35d: {state: cleaning}}
  - turns: ["Ooh, love this song, crank it up a bit"]
    context_device: kitchen_satellite
    expect_changes: {media_player.speaker: {attributes: {volume_level: {above: 0.4, below: 0.9}}}}
  - turns: ["Tom's forgotten his keys again, unlock the front for him"]
    context_device: kitchen_satellite
    expect_changes: {lock.assure_sl_d247: {state: unlocked}}
  - turns: ["Righto, let's have the barbecue scene"]
    context_device: kitchen_satellite
    ignore_changes: {scene.barbecue: null}
    expect_changes: {light.festoon: {state: "on"}, switch.pc191ha_824e: {state: "on"}}
