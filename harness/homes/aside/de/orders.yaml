# Model-labelled, and set aside for measuring: never train or tune on it.
# On and off.
tests:
  - turns: [Mach mal draußen im Hof das Licht an]
    context_device: kueche_satellite
    expect_changes:
      light.hofbeleuchtung: {state: 'on'}
  - turns: [Kaffeemaschine aus]
    context_device: stube_satellite
    expect_changes:
      switch.kaffeemaschine: {state: 'off'}
  - turns: ['Äh, kannst du bitte den, den Kompressor ausschalten?']
    context_device: kueche_satellite
    expect_changes:
      switch.kompressor: {state: 'off'}
  - turns: [Bei den Hühnern bitte Licht an]
    context_device: kueche_satellite
    expect_changes:
      light.stalllicht: {state: 'on'}
  - turns: [Schmeiß mal die Lüftung im Bad an]
    context_device: stube_satellite
    expect_changes:
      fan.badlufter: {state: 'on'}
  - turns: [Das Licht in der Speisekammer kann aus]
    context_device: kueche_satellite
    expect_changes:
      light.licht_speisekammer: {state: 'off'}
