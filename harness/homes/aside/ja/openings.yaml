# Model-labelled, and set aside for measuring: never train or tune on it.
# Covers and locks.
tests:
  - turns: [カーテン閉めて]
    context_device: living_satellite
    expect_changes:
      cover.living_curtain: {state: closed}
  - turns: [書斎のブラインド、半分だけ開けて]
    context_device: living_satellite
    expect_changes:
      cover.study_blind:
        state: open
        attributes: {current_position: 50}
  - turns: [ガレージのシャッター下ろして]
    context_device: living_satellite
    expect_changes:
      cover.shutter: {state: closed}
  - turns: [玄関の鍵かけといて]
    context_device: bedroom_satellite
    expect_changes:
      lock.front: {state: locked}
