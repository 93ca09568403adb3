# Model-labelled, and set aside for measuring: never train or tune on it.
# Players.
tests:
  - turns: [Radio leiser]
    context_device: kueche_satellite
    expect_changes:
      media_player.kuchenradio:
        attributes:
          volume_level: {above: 0, below: 0.35}
  - turns: [Mach die Glotze aus]
    context_device: stube_satellite
    expect_changes:
      media_player.fernseher: {state: 'off'}
  - turns: [Nächstes Lied bitte]
    context_device: kueche_satellite
    expect_changes:
      media_player.kuchenradio:
        attributes: {media_track: 2}
