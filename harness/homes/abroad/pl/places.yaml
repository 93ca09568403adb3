# Model-labelled. The caller's room against a place that was said.
tests:
  - turns: ["Zasłoń roletę, z łaski swojej"]
    context_device: sypialnia_satellite
    expect_changes: {cover.fgr_223_76b5: {state: closed}}
  - turns: ["Zaświeć w spiżarni, idę po słoiki"]
    context_device: sypialnia_satellite
    expect_changes: {light.spizarnia: {state: "on"}}
  - turns: [W salonie daj dwadzieścia trzy stopnie]
    context_device: sypialnia_satellite
    expect_changes: {climate.t_salon: {attributes: {temperature: 23}}}
