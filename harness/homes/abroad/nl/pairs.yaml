# Model-labelled. Two targets in one sentence.
tests:
  - turns: ["Garage dicht en de achterdeur op slot, alsjeblieft"]
    context_device: woonkamer_satellite
    expect_changes: {cover.garagedeur: {state: closed}, lock.achterdeur: {state: locked}}
  - turns: [Zet de buitenlamp aan en die in de gang uit]
    context_device: woonkamer_satellite
    expect_changes: {light.buiten: {state: "on"}, light.gang: {state: "off"}}
