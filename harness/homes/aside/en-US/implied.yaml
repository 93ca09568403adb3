# Model-labelled, and set aside for measuring: never train or tune on it.
# Implied wishes.
tests:
  - turns: ['Whoa, the music in here is way too loud']
    context_device: kitchen_satellite
    expect_changes:
      media_player.sonos_era_100_kitchen:
        attributes:
          volume_level: {above: 0, below: 0.35}
