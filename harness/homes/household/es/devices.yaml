# Model-labelled. Modes, fan modes, numbers, and something that it cannot do.
tests:
  - turns: [Pon el aire en modo calor]
    expect_changes: {climate.daikin_3b52: {state: heat}}
  - turns: [Cambia la ventilación del aire acondicionado a baja]
    expect_changes: {climate.daikin_3b52: {attributes: {fan_mode: low}}}
  - turns: [Sube la ración del comedero a cuarenta y cinco gramos]
    expect_changes: {number.comedero_racion: {state: 45}}
  - turns: [Pon la luz de la cocina a 3000 kelvin]
    expect_failure: ["no", error, imposible, "fall*", lo siento]
