# Model-labelled, and set aside for measuring: never train or tune on it.
# Sentences that must change nothing.
tests:
  - turns: [Pappa glömde alltid att låsa ytterdörren när vi var små]
    context_device: kok_satellite
    expect_changes: {}
  - turns: ['Stäng inte av värmekabeln, då fryser rören']
    context_device: vard_satellite
    expect_changes: {}
  - turns: [Starta gräsklipparen]
    context_device: vard_satellite
    expect_changes: {}
  - turns: ['Varför äter man egentligen semlor?']
    context_device: kok_satellite
    expect_changes: {}
