# Model-labelled, and set aside for measuring: never train or tune on it.
# Exceptions.
tests:
  - turns: ['Mach in der Wohnstube alle Lampen aus, bis auf die Stehlampe']
    context_device: stube_satellite
    expect_changes:
      light.deckenleuchte_wohnstube: {state: 'off'}
      light.led_streifen_kamin: {state: 'off'}
