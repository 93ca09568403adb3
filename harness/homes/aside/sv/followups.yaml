# Model-labelled, and set aside for measuring: never train or tune on it.
# Follow-ups over two turns.
tests:
  - turns:
      - say: Tänd sänglampan
        expect_changes:
          light.sanglampa: {state: 'on'}
      - Sätt den på tio procent
    context_device: vard_satellite
    expect_changes:
      light.sanglampa:
        state: 'on'
        attributes:
          brightness: {above: 24, below: 28}
