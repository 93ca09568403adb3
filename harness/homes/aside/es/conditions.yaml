# Model-labelled, and set aside for measuring: never train or tune on it.
# Conditions, checked now.
tests:
  - turns: ['Si la ventana de la cocina está abierta, apaga el aire del salón']
    context_device: salon_satellite
    expect_changes: {}
