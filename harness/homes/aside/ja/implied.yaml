# Model-labelled, and set aside for measuring: never train or tune on it.
# Implied wishes.
tests:
  - turns: [テレビの音が小さくて全然聞こえないんだけど]
    context_device: living_satellite
    expect_changes:
      media_player.tv:
        attributes:
          volume_level: {above: 0.3}
