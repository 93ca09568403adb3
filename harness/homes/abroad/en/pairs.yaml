# Model-labelled. Two targets in one sentence.
tests:
  - turns: ["Towel rail can go off, and the ensuite light while you're at it"]
    context_device: kitchen_satellite
    expect_changes: {switch.towel: {state: "off"}, light.ensuite: {state: "off"}}
  - turns: [Put the garage door down and lock up the laundry door]
    context_device: kitchen_satellite
    expect_changes: {cover.roller: {state: closed}, lock.side: {state: locked}}
