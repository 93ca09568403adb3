# Model-labelled, and set aside for measuring: never train or tune on it.
# Implied wishes.
tests:
  - turns: ['It''s pitch black on the landing, I can''t see a thing up there']
    context_device: kitchen_satellite
    expect_changes:
      light.landing_light: {state: 'on'}
  - turns: [I can barely hear the telly]
    context_device: lounge_satellite
    expect_changes:
      media_player.television:
        attributes:
          volume_level: {above: 0.3}
