# Model-labelled. Music. No player can search, so it goes through the script.
tests:
  - turns: [Pon algo de Rosalía en la cocina]
    context_device: satelite_salon
    expect_scripts: [{script: script.poner_musica, arguments: {media_type: artist, album: null}}]
    expect_changes: {media_player.cocina: {state: playing, attributes: {media_artist: Rosalía}}}
  - turns: [Quiero escuchar la canción Entre dos aguas]
    context_device: satelite_salon
    expect_scripts: [{script: script.poner_musica, arguments: {artist: null, album: null}}]
    expect_changes: {media_player.cast_d81f: {state: playing, attributes: {media_title: Entre dos aguas}}}
  - turns: [Reproduce la lista Verbena en la barra de sonido]
    context_device: satelite_cocina
    expect_scripts: [{script: script.poner_musica, arguments: {artist: null, album: null}}]
    expect_changes: {media_player.cast_d81f: {state: playing, attributes: {media_playlist: Verbena}}}
  - turns: ["¿Me pones el disco Destrangis de Estopa?"]
    context_device: satelite_cocina
    expect_scripts: [{script: script.poner_musica, arguments: {media_type: album}}]
    expect_changes: {media_player.cocina: {state: playing, attributes: {media_album_name: Destrangis}}}
