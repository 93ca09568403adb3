# Model-labelled, and set aside for measuring: never train or tune on it.
# Players.
tests:
  - turns: [Just pause the telly for me]
    context_device: lounge_satellite
    expect_changes:
      media_player.television: {state: paused}
  - turns: ['Turn the radio up a bit, I can''t hear it']
    context_device: kitchen_satellite
    expect_changes:
      media_player.kitchen_radio:
        attributes:
          volume_level: {above: 0.4}
  - turns: [telly off]
    context_device: kitchen_satellite
    expect_changes:
      media_player.television: {state: 'off'}
  - turns: [Put the TV volume on fifteen per cent]
    context_device: lounge_satellite
    expect_changes:
      media_player.television:
        attributes: {volume_level: 0.15}
  - turns: ['Okay, unpause the radio']
    context_device: kitchen_satellite
    setup:
      media_player.kitchen_radio: {state: paused}
    expect_changes:
      media_player.kitchen_radio: {state: playing}
