# Model-labelled, and set aside for measuring: never train or tune on it.
# On and off.
tests:
  - turns: ['Enciéndeme la luz de la escalera, anda']
    context_device: salon_satellite
    expect_changes:
      light.luz_de_la_escalera: {state: 'on'}
  - turns: [Quita la depuradora]
    context_device: salon_satellite
    expect_changes:
      switch.depuradora: {state: 'off'}
  - turns: ['Eh, pon el, el antimosquitos']
    context_device: dorm_satellite
    expect_changes:
      switch.antimosquitos: {state: 'on'}
  - turns: ['¿Me puedes apagar la luz del garaje, por favor?']
    context_device: salon_satellite
    expect_changes:
      light.fluorescente_del_garaje: {state: 'off'}
  - turns: [Dale al riego de las macetas]
    context_device: dorm_satellite
    expect_changes:
      switch.riego_de_las_macetas: {state: 'on'}
  - turns: [luz del baño fuera]
    context_device: dorm_satellite
    expect_changes:
      light.luz_del_bano: {state: 'off'}
