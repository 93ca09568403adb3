# Model-labelled. History, forecasts and calendars. It is Friday 12 June, 13:50.
tests:
  - turns: ["¿A cuánto llegó ayer la temperatura en la terraza, como máximo?"]
    context_device: cocina_satellite
    setup: {light.farol: {state: unavailable}, lock.trastero: {state: unavailable}}
    expect_response:
      ["36.5", "36,5", treinta y seis y medio, treinta y seis grados y medio, treinta y seis coma cinco]
    reject_response: ["39"]
  - turns: ["¿Qué máxima dan para mañana?"]
    context_device: cocina_satellite
    setup: {light.farol: {state: unavailable}, lock.trastero: {state: unavailable}}
    expect_response: ["38", treinta y ocho]
    reject_response: ["29"]
  - turns: ["¿Qué día tocaba el veterinario?"]
    context_device: cocina_satellite
    setup: {light.farol: {state: unavailable}, lock.trastero: {state: unavailable}}
    expect_response: ["17", diecisiete, miércoles, "2026-06-17"]
    reject_response: ["25", jueves, mañana a las]
