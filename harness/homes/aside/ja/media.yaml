# Model-labelled, and set aside for measuring: never train or tune on it.
# Players.
tests:
  - turns: [テレビの音ちょっと下げて]
    context_device: living_satellite
    expect_changes:
      media_player.tv:
        attributes:
          volume_level: {above: 0, below: 0.3}
  - turns: [次の曲にして]
    context_device: bedroom_satellite
    expect_changes:
      media_player.speaker:
        attributes: {media_track: 2}
  - turns: [テレビもう消していいよ]
    context_device: living_satellite
    expect_changes:
      media_player.tv: {state: 'off'}
