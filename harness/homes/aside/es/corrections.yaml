# Model-labelled, and set aside for measuring: never train or tune on it.
# Corrections.
tests:
  - turns: ['Enciende la luz del recibidor, digo, la de la azotea']
    context_device: salon_satellite
    expect_changes:
      light.luz_de_la_azotea: {state: 'on'}
