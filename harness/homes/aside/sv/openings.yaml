# Model-labelled, and set aside for measuring: never train or tune on it.
# Covers and locks.
tests:
  - turns: [Dra ner rullgardinen i sovrummet]
    context_device: kok_satellite
    expect_changes:
      cover.rullgardin_sovrum: {state: closed}
  - turns: [Dra upp persiennen till hälften]
    context_device: vard_satellite
    expect_changes:
      cover.persienn_vardagsrum:
        state: open
        attributes: {current_position: 50}
  - turns: [Stäng garaget]
    context_device: kok_satellite
    expect_changes:
      cover.garageport: {state: closed}
  - turns: [Lås ytterdörren är du gullig]
    context_device: vard_satellite
    expect_changes:
      lock.ytterdorr: {state: locked}
  - turns: [Lås upp dörren till gäststugan]
    context_device: kok_satellite
    expect_changes:
      lock.gaststugans_dorr: {state: unlocked}
