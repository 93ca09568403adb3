# Model-labelled, and set aside for measuring: never train or tune on it.
# Players.
tests:
  - turns: [Bájale un poco a la tele]
    context_device: salon_satellite
    expect_changes:
      media_player.televisor:
        attributes:
          volume_level: {above: 0, below: 0.35}
  - turns: [Pasa de canción en el altavoz del patio]
    context_device: salon_satellite
    expect_changes:
      media_player.altavoz_del_patio:
        attributes: {media_track: 2}
  - turns: [pausa la tele]
    context_device: salon_satellite
    expect_changes:
      media_player.televisor: {state: paused}
