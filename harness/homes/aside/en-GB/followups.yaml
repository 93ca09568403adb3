# Model-labelled, and set aside for measuring: never train or tune on it.
# Follow-ups over two turns.
tests:
  - turns:
      - say: Security light on
        expect_changes:
          light.security_light: {state: 'on'}
      - Right, turn it off again
    context_device: kitchen_satellite
    expect_changes: {}
  - turns:
      - say: Set the hall light to fifty per cent
        expect_changes:
          light.hall_light:
            attributes:
              brightness: {above: 125, below: 129}
      - Same for the landing
    context_device: lounge_satellite
    expect_changes:
      light.hall_light:
        attributes:
          brightness: {above: 125, below: 129}
      light.landing_light:
        state: 'on'
        attributes:
          brightness: {above: 125, below: 129}
