# Model-labelled. Music, scored by what plays, through the search or the script.
tests:
  - turns: [Spiel Haus am See von Peter Fox]
    context_device: satellit_kuche
    unscored: &either [script.musik_abspielen]
    expect_changes: {media_player.kuchenradio: {state: playing, attributes: {media_title: Haus am See}}}
  - turns: [Ich hätte gern was von Kraftwerk im Wohnzimmer]
    context_device: satellit_kuche
    unscored: *either
    expect_changes: {media_player.wiim_70f4: {state: playing, attributes: {media_artist: Kraftwerk}}}
  - turns: [Leg das Album Computerwelt auf]
    context_device: satellit_wohnzimmer
    unscored: *either
    expect_changes: {media_player.wiim_70f4: {state: playing, attributes: {media_album_name: Computerwelt}}}
  - turns: [Mach auf dem Küchenradio die Playlist Kinderlieder an]
    context_device: satellit_wohnzimmer
    unscored: *either
    expect_changes: {media_player.kuchenradio: {state: playing, attributes: {media_playlist: Kinderlieder}}}
