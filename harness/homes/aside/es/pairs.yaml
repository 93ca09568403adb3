# Model-labelled, and set aside for measuring: never train or tune on it.
# Two targets.
tests:
  - turns: [Enciende el ventilador del dormitorio y apaga el plafón]
    context_device: dorm_satellite
    expect_changes:
      fan.ventilador_del_dormitorio: {state: 'on'}
      light.plafon_del_dormitorio: {state: 'off'}
