# Model-labelled. Lists, scored by the number of open items.
tests:
  - turns: ["De pindakaas is op, zet die even bij de boodschappen"]
    context_device: keuken_satellite
    expect_changes: {todo.boodschappen: {state: 4}}
  - turns: ["Band plakken is gebeurd, vink maar af"]
    context_device: woonkamer_satellite
    expect_changes: {todo.klusjes: {state: 2}}
  - turns: [Die andijvie kan van het boodschappenlijstje af]
    context_device: woonkamer_satellite
    expect_changes: {todo.boodschappen: {state: 2}}
