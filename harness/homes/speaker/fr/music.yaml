# Model-labelled. Music in several rooms.
# Set aside: do not read these cases to improve the agent.
tests:
  - turns: ["Balance ça sur toutes les enceintes"]
    context_device: bureau_satellite
    setup: {media_player.bureau: &playing {state: playing, attributes: {media_title: La grenade, media_artist: Clara Luciani}}}
    ignore_changes:
      media_player.bureau: [group_members]
      media_player.salon: &joins [media_artist, media_album_name, media_playlist, group_members]
      media_player.chambre: *joins
    expect_changes:
      media_player.salon: &joined {state: playing, attributes: {media_title: La grenade}}
      media_player.chambre: *joined
  - turns: ["J'ai fini de bosser, bascule la musique au salon"]
    context_device: bureau_satellite
    setup: {media_player.bureau: *playing}
    ignore_changes:
      media_player.bureau: &stops [media_title, media_artist, media_album_name, media_playlist, media_content_id, media_content_type, media_track, media_duration, media_position, group_members]
      media_player.salon: *joins
    expect_changes: {media_player.bureau: {state: {not: playing}}, media_player.salon: *joined}
  - turns: ["C'est quoi déjà, ce morceau ?"]
    context_device: cuisine_satellite
    setup: {media_player.salon: {state: playing, attributes: {media_title: Foule sentimentale, media_artist: Alain Souchon}}}
    expect_response: [Foule sentimentale]
    expect_changes: {}
  - turns: ["Mets la même chose dans la chambre en plus"]
    context_device: salon_satellite
    setup: {media_player.salon: *playing}
    ignore_changes:
      media_player.salon: [group_members]
      media_player.chambre: *joins
    expect_changes: {media_player.chambre: *joined}
