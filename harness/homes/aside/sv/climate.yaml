# Model-labelled, and set aside for measuring: never train or tune on it.
# Heating and cooling.
tests:
  - turns: [Ställ elementet i gäststugan på nitton grader]
    context_device: kok_satellite
    expect_changes:
      climate.element_gaststuga:
        attributes: {temperature: 19}
  - turns: [Höj värmepumpen två grader]
    context_device: vard_satellite
    expect_changes:
      climate.luftvarmepump:
        attributes: {temperature: 22}
  - turns: [Stäng av golvvärmen]
    context_device: kok_satellite
    expect_changes:
      climate.golvvarme_badrum: {state: 'off'}
