# Model-labelled, and set aside for measuring: never train or tune on it.
# Two targets.
tests:
  - turns: [Werkstattlicht aus und das Dielenlicht an]
    context_device: kueche_satellite
    expect_changes:
      light.werkstattlicht: {state: 'off'}
      light.dielenlicht: {state: 'on'}
