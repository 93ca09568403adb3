# Model-labelled. Groups and exceptions.
tests:
  - turns: [Gooi alle rolluiken in huis maar dicht]
    context_device: woonkamer_satellite
    expect_changes:
      cover.r_slaapkamer: {state: closed}
      cover.r_daan: {state: closed}
      cover.r_zolder: {state: closed}
  - turns: ["Alle lampen in huis uit, behalve het nachtlampje van Daan"]
    context_device: woonkamer_satellite
    expect_changes:
      light.eettafel: {state: "off"}
      light.leeslamp: {state: "off"}
      light.ed_07_b24d: {state: "off"}
      light.gang: {state: "off"}
      light.toilet: {state: "off"}
      light.badkamer: {state: "off"}
  - turns: [Op de begane grond mogen alle lichten uit]
    context_device: slaapkamer_satellite
    expect_changes:
      light.eettafel: {state: "off"}
      light.leeslamp: {state: "off"}
      light.ed_07_b24d: {state: "off"}
      light.gang: {state: "off"}
      light.toilet: {state: "off"}
