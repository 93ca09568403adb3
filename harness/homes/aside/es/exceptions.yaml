# Model-labelled, and set aside for measuring: never train or tune on it.
# Exceptions.
tests:
  - turns: [Apaga las luces de la planta baja menos las del salón]
    context_device: salon_satellite
    expect_changes:
      light.focos_de_la_cocina: {state: 'off'}
      light.fluorescente_del_garaje: {state: 'off'}
