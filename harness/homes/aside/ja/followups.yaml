# Model-labelled, and set aside for measuring: never train or tune on it.
# Follow-ups over two turns.
tests:
  - turns:
      - say: 庭のライトつけて
        expect_changes:
          light.garden: {state: 'on'}
      - あと玄関のも
    context_device: living_satellite
    expect_changes:
      light.garden: {state: 'on'}
      light.genkan: {state: 'on'}
