# Model-labelled, and set aside for measuring: never train or tune on it.
# Heating and cooling.
tests:
  - turns: [Pon el aire a veintitrés]
    context_device: salon_satellite
    expect_changes:
      climate.aire_acondicionado_del_salon:
        attributes: {temperature: 23}
  - turns: [Pon el aire del dormitorio en modo frío]
    context_device: salon_satellite
    expect_changes:
      climate.aire_acondicionado_del_dormitorio: {state: cool}
  - turns: ['Oye, apaga el aire del salón']
    context_device: dorm_satellite
    expect_changes:
      climate.aire_acondicionado_del_salon: {state: 'off'}
