# Model-labelled, and set aside for measuring: never train or tune on it.
# Implied wishes.
tests:
  - turns: ['Det är lite småkallt här inne, jag fryser']
    context_device: vard_satellite
    expect_changes:
      climate.luftvarmepump:
        attributes:
          temperature: {above: 20, below: 25.5}
