# Model-labelled. Music, scored by what plays, through the search or the script.
tests:
  - turns: [Play Queen in the kitchen]
    context_device: office_satellite
    unscored: &either [script.play_music]
    expect_changes: {media_player.kitchen_speaker: {state: playing, attributes: {media_artist: Queen}}}
  - turns: [Put on the album Rumours]
    context_device: office_satellite
    unscored: *either
    expect_changes: {media_player.rincon_5caa: {state: playing, attributes: {media_album_name: Rumours}}}
  - turns: [I want to hear Hello by Adele]
    context_device: kitchen_satellite
    unscored: *either
    expect_changes:
      media_player.kitchen_speaker: {state: playing, attributes: {media_title: Hello, media_artist: Adele}}
  - turns: ["Could you play Bohemian Rhapsody on the office speaker?"]
    context_device: kitchen_satellite
    unscored: *either
    expect_changes: {media_player.rincon_5caa: {state: playing, attributes: {media_title: Bohemian Rhapsody}}}
  - turns: [Stick my Deep Focus playlist on in here]
    context_device: office_satellite
    unscored: *either
    expect_changes: {media_player.rincon_5caa: {state: playing, attributes: {media_playlist: Deep Focus}}}
  - turns: [Play some Metallica]
    context_device: kitchen_satellite
    unscored: *either
    expect_failure: ["couldn't", "can't", cannot, "didn't", "don't", "isn't", not, "no", nothing, unable, "fail*", error, wrong]
