# Model-labelled. Music in several rooms.
# Set aside: do not read these cases to improve the agent.
tests:
  - turns: ["Oh I love this one, blast it through the whole house"]
    context_device: kitchen_satellite
    setup: {media_player.kitchen: &playing {state: playing, attributes: {media_title: Cloudbusting, media_artist: Kate Bush}}}
    ignore_changes:
      media_player.kitchen: [group_members]
      media_player.lounge: &joins [media_artist, media_album_name, media_playlist, group_members]
      media_player.bedroom: *joins
    expect_changes:
      media_player.lounge: &joined {state: playing, attributes: {media_title: Cloudbusting}}
      media_player.bedroom: *joined
  - turns: ["I'm heading up, send the music to the bedroom instead"]
    context_device: lounge_satellite
    setup: {media_player.lounge: *playing}
    ignore_changes:
      media_player.lounge: &stops [media_title, media_artist, media_album_name, media_playlist, media_content_id, media_content_type, media_track, media_duration, media_position, group_members]
      media_player.bedroom: *joins
    expect_changes: {media_player.lounge: {state: {not: playing}}, media_player.bedroom: *joined}
  - turns: ["Somebody's left music on, kill it"]
    context_device: study_satellite
    setup: {media_player.kitchen: *playing}
    ignore_changes: {media_player.kitchen: *stops}
    expect_changes: {media_player.kitchen: {state: {not: playing}}}
  - turns: ["Who's this singing, and what's it called?"]
    context_device: lounge_satellite
    setup: {media_player.lounge: {state: playing, attributes: {media_title: Sinnerman, media_artist: Nina Simone}}}
    expect_response: {all: [[Sinnerman], [Nina Simone]]}
    expect_changes: {}
