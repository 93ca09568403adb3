# Model-labelled, and set aside for measuring: never train or tune on it.
# Conditions, checked now.
tests:
  - turns: ['Si la fenêtre du bureau est ouverte, éteins le radiateur du bureau']
    context_device: salon_satellite
    expect_changes:
      climate.radiateur_du_bureau: {state: 'off'}
