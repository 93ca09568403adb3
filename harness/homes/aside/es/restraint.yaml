# Model-labelled, and set aside for measuring: never train or tune on it.
# Sentences that must change nothing.
tests:
  - turns: [El verano pasado tuvimos el aire puesto todo el día y no veas la factura]
    context_device: salon_satellite
    expect_changes: {}
  - turns: ['No abras la puerta del garaje, que está el gato dentro']
    context_device: dorm_satellite
    expect_changes: {}
  - turns: [Pon el lavavajillas]
    context_device: salon_satellite
    expect_changes: {}
  - turns: ['Cuéntame un chiste, venga']
    context_device: salon_satellite
    expect_changes: {}
