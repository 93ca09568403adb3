# Model-labelled, and set aside for measuring: never train or tune on it.
# Covers and locks.
tests:
  - turns: [Close the garage]
    context_device: kitchen_satellite
    expect_changes:
      cover.ratgdov25i_4c1e_door: {state: closed}
  - turns: ['Hey, make sure the front door''s locked']
    context_device: primary_satellite
    expect_changes:
      lock.schlage_encode_front_door: {state: locked}
  - turns: ['Unlock the back door for me, would you']
    context_device: kitchen_satellite
    expect_changes:
      lock.august_smart_lock_pro_back_door: {state: unlocked}
  - turns: [Put the shade down]
    context_device: primary_satellite
    expect_changes:
      cover.smartwings_primary_bedroom_blackout_shade: {state: closed}
  - turns: [Open the office blinds about halfway]
    context_device: kitchen_satellite
    expect_changes:
      cover.motionblinds_office_blinds:
        state: open
        attributes: {current_position: 50}
