# Model-labelled, and set aside for measuring: never train or tune on it.
# Groups and places.
tests:
  - turns: [Im Obergeschoss alle Lichter aus]
    context_device: kueche_satellite
    expect_changes:
      light.deckenlampe_schlafzimmer: {state: 'off'}
      light.spiegelleuchte: {state: 'off'}
      light.schreibtischlampe: {state: 'off'}
  - turns: [Fahr im Erdgeschoss die Rollläden runter]
    context_device: stube_satellite
    expect_changes:
      cover.rollladen_wohnstube: {state: closed}
      cover.rollladen_kuche: {state: closed}
