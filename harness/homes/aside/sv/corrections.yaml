# Model-labelled, and set aside for measuring: never train or tune on it.
# Corrections.
tests:
  - turns: ['Tänd fasadbelysningen, nej förresten, tänd i bastun i stället']
    context_device: kok_satellite
    expect_changes:
      light.bastubelysning: {state: 'on'}
