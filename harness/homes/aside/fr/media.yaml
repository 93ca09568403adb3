# Model-labelled, and set aside for measuring: never train or tune on it.
# Players.
tests:
  - turns: [Coupe le son de la télé]
    context_device: salon_satellite
    expect_changes:
      media_player.televiseur:
        attributes: {is_volume_muted: true, volume_level: 0}
  - turns: ['Un peu plus fort, la musique']
    context_device: cuisine_satellite
    expect_changes:
      media_player.enceinte_de_la_cuisine:
        attributes:
          volume_level: {above: 0.4}
  - turns: ['Mets l''enceinte sur pause, tu veux bien']
    context_device: cuisine_satellite
    expect_changes:
      media_player.enceinte_de_la_cuisine: {state: paused}
