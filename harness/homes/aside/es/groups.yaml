# Model-labelled, and set aside for measuring: never train or tune on it.
# Groups and places.
tests:
  - turns: [Apaga todas las luces de la planta de arriba]
    context_device: salon_satellite
    expect_changes:
      light.plafon_del_dormitorio: {state: 'off'}
      light.flexo_de_lucia: {state: 'off'}
      light.luz_del_bano: {state: 'off'}
  - turns: ['Enciende las luces del patio, todas']
    context_device: dorm_satellite
    expect_changes:
      light.faroles_del_patio: {state: 'on'}
      light.foco_de_la_piscina: {state: 'on'}
