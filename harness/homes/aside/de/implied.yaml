# Model-labelled, and set aside for measuring: never train or tune on it.
# Implied wishes.
tests:
  - turns: [Mir ist ganz schön kalt hier drin]
    context_device: stube_satellite
    expect_changes:
      climate.heizung_wohnstube:
        attributes:
          temperature: {above: 20, below: 25.5}
