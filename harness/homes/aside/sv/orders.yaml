# Model-labelled, and set aside for measuring: never train or tune on it.
# On and off.
tests:
  - turns: [Tänd i hallen]
    context_device: kok_satellite
    expect_changes:
      light.hallampa: {state: 'on'}
  - turns: [Kan du slå på motorvärmaren är du snäll]
    context_device: vard_satellite
    expect_changes:
      switch.motorvarmare: {state: 'on'}
  - turns: ['Öh, stäng av, vad heter det, kaffebryggaren']
    context_device: vard_satellite
    expect_changes:
      switch.kaffebryggare: {state: 'off'}
  - turns: [Tänd lyset nere på bryggan]
    context_device: kok_satellite
    expect_changes:
      light.bryggbelysning: {state: 'on'}
  - turns: [släck tvättstugan]
    context_device: vard_satellite
    expect_changes:
      light.lampa_tvattstuga: {state: 'off'}
  - turns: [Dra igång handdukstorken]
    context_device: kok_satellite
    expect_changes:
      switch.handdukstork: {state: 'on'}
