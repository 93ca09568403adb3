# Model-labelled. Music in several rooms.
# Set aside: do not read these cases to improve the agent.
tests:
  - turns: [この曲、家じゅうで鳴らして]
    context_device: living_satellite
    setup: {media_player.living: &playing {state: playing, attributes: {media_title: ロビンソン, media_artist: スピッツ}}}
    ignore_changes:
      media_player.living: [group_members]
      media_player.kitchen: &joins [media_artist, media_album_name, media_playlist, group_members]
      media_player.shinshitsu: *joins
    expect_changes:
      media_player.kitchen: &joined {state: playing, attributes: {media_title: ロビンソン}}
      media_player.shinshitsu: *joined
  - turns: [洗い物するから、キッチンでも同じの聞けるようにして]
    context_device: living_satellite
    setup: {media_player.living: *playing}
    ignore_changes:
      media_player.living: [group_members]
      media_player.kitchen: *joins
    expect_changes: {media_player.kitchen: *joined}
  - turns: [どっかで音楽鳴りっぱなしだよ、止めて]
    context_device: shosai_satellite
    setup: {media_player.kitchen: *playing}
    ignore_changes: {media_player.kitchen: &stops [media_title, media_artist, media_album_name, media_playlist, media_content_id, media_content_type, media_track, media_duration, media_position, group_members]}
    expect_changes: {media_player.kitchen: {state: {not: playing}}}
  - turns: [今かかってるの、誰のなんて曲？]
    context_device: shinshitsu_satellite
    setup: {media_player.shinshitsu: {state: playing, attributes: {media_title: マリーゴールド, media_artist: あいみょん}}}
    expect_response: {all: [[マリーゴールド], [あいみょん]]}
    expect_changes: {}
