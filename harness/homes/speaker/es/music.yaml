# Model-labelled. Music in several rooms.
# Set aside: do not read these cases to improve the agent.
tests:
  - turns: ["Que suene esto por toda la casa"]
    context_device: salon_satellite
    setup: {media_player.salon: &playing {state: playing, attributes: {media_title: Como Camarón, media_artist: Estopa}}}
    ignore_changes:
      media_player.salon: [group_members]
      media_player.cocina: &joins [media_artist, media_album_name, media_playlist, group_members]
      media_player.dormitorio: *joins
    expect_changes:
      media_player.cocina: &joined {state: playing, attributes: {media_title: Como Camarón}}
      media_player.dormitorio: *joined
  - turns: ["Pásame la música a la cocina, que voy a hacer la cena"]
    context_device: dormitorio_satellite
    setup: {media_player.dormitorio: *playing}
    ignore_changes:
      media_player.dormitorio: &stops [media_title, media_artist, media_album_name, media_playlist, media_content_id, media_content_type, media_track, media_duration, media_position, group_members]
      media_player.cocina: *joins
    expect_changes: {media_player.dormitorio: {state: {not: playing}}, media_player.cocina: *joined}
  - turns: ["Ponla aquí también, anda, sin quitarla de la cocina"]
    context_device: dormitorio_satellite
    setup: {media_player.cocina: *playing}
    ignore_changes:
      media_player.cocina: [group_members]
      media_player.dormitorio: *joins
    expect_changes: {media_player.dormitorio: *joined}
  - turns: ["Corta la música, que no oigo la tele"]
    context_device: salon_satellite
    setup: {media_player.cocina: *playing, media_player.tv: {state: playing}}
    ignore_changes: {media_player.cocina: *stops}
    expect_changes: {media_player.cocina: {state: {not: playing}}}
