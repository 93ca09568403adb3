# Model-labelled, and set aside for measuring: never train or tune on it.
# Players.
tests:
  - turns: [skip this song]
    context_device: kitchen_satellite
    expect_changes:
      media_player.sonos_era_100_kitchen:
        attributes: {media_track: 2}
  - turns: [Mute the living room TV real quick]
    context_device: kitchen_satellite
    expect_changes:
      media_player.lg_webos_tv_oled65c2pua:
        attributes: {is_volume_muted: true, volume_level: 0}
  - turns: [Sonos volume twenty percent]
    context_device: kitchen_satellite
    expect_changes:
      media_player.sonos_era_100_kitchen:
        attributes: {volume_level: 0.2}
  - turns: [Turn the TV on in here]
    context_device: primary_satellite
    expect_changes:
      media_player.tcl_roku_tv_43s455_primary_bedroom: {state: playing}
