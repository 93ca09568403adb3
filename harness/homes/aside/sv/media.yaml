# Model-labelled, and set aside for measuring: never train or tune on it.
# Players.
tests:
  - turns: [Sänk ljudet på teven lite]
    context_device: vard_satellite
    expect_changes:
      media_player.tv:
        attributes:
          volume_level: {above: 0, below: 0.3}
  - turns: [pausa musiken]
    context_device: kok_satellite
    expect_changes:
      media_player.kokshogtalare: {state: paused}
  - turns: [Hoppa över den här låten]
    context_device: kok_satellite
    expect_changes:
      media_player.kokshogtalare:
        attributes: {media_track: 2}
