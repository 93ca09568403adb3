# Model-labelled. Two targets in one sentence.
tests:
  - turns: [Chiudi il garage e dai una mandata alla porta sul retro]
    context_device: cucina_satellite
    expect_changes: {cover.basculante: {state: closed}, lock.retro: {state: locked}}
  - turns: [Faretti al quaranta per cento e lampadario acceso]
    context_device: cucina_satellite
    expect_changes:
      light.faretti: {attributes: {brightness: {above: 100, below: 104}}}
      light.lampadario: {state: "on"}
