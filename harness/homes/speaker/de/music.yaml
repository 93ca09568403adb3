# Model-labelled. Music in several rooms.
# Set aside: do not read these cases to improve the agent.
tests:
  - turns: ["Lass das in der Küche auch mitlaufen"]
    context_device: wohnzimmer_satellite
    setup: {media_player.wohnzimmer: &playing {state: playing, attributes: {media_title: Denkmal, media_artist: Wir sind Helden}}}
    ignore_changes:
      media_player.wohnzimmer: [group_members]
      media_player.kueche: &joins [media_artist, media_album_name, media_playlist, group_members]
    expect_changes: {media_player.kueche: &joined {state: playing, attributes: {media_title: Denkmal}}}
  - turns: ["Hol die Musik aus der Küche hierher"]
    context_device: schlafzimmer_satellite
    setup: {media_player.kueche: *playing}
    ignore_changes:
      media_player.kueche: &stops [media_title, media_artist, media_album_name, media_playlist, media_content_id, media_content_type, media_track, media_duration, media_position, group_members]
      media_player.schlafzimmer: *joins
    expect_changes: {media_player.kueche: {state: {not: playing}}, media_player.schlafzimmer: *joined}
  - turns: ["Schluss mit der Musik, ich muss telefonieren"]
    context_device: arbeitszimmer_satellite
    setup:
      media_player.kueche: *playing
      media_player.schlafzimmer: {state: playing, attributes: {media_title: Leuchtturm, media_artist: Nena}}
    ignore_changes: {media_player.kueche: *stops, media_player.schlafzimmer: *stops}
    expect_changes: {media_player.kueche: {state: {not: playing}}, media_player.schlafzimmer: {state: {not: playing}}}
  - turns: ["Wie heißt denn das Lied, das da gerade dudelt?"]
    context_device: kueche_satellite
    setup: {media_player.wohnzimmer: {state: playing, attributes: {media_title: Neuland, media_artist: Herbert Grönemeyer}}}
    expect_response: [Neuland]
    expect_changes: {}
