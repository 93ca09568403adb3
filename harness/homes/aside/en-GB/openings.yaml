# Model-labelled, and set aside for measuring: never train or tune on it.
# Covers and locks.
tests:
  - turns: ['Draw the curtains, it''s dark out']
    context_device: lounge_satellite
    expect_changes:
      cover.sitting_room_curtains: {state: closed}
  - turns: [Pull the blind down in here]
    context_device: kitchen_satellite
    expect_changes:
      cover.kitchen_blind: {state: closed}
  - turns: [Open up the skylight blind]
    context_device: kitchen_satellite
    expect_changes:
      cover.skylight_blind: {state: open}
  - turns: [Bedroom blind halfway down please]
    context_device: lounge_satellite
    expect_changes:
      cover.bedroom_blind:
        attributes: {current_position: 50}
  - turns: [Lock the back door for us]
    context_device: lounge_satellite
    expect_changes:
      lock.back_door: {state: locked}
  - turns: ['That''s Nan outside, unlock the front door']
    context_device: kitchen_satellite
    expect_changes:
      lock.front_door: {state: unlocked}
