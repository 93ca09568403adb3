# Model-labelled. Summaries, people, batteries, and what is unavailable.
tests:
  - turns: ["¿Está todo cerrado con llave?"]
    context_device: cocina_satellite
    setup:
      light.farol: {state: unavailable}
      lock.trastero: {state: unavailable}
      binary_sensor.v_despacho: {state: "off"}
    expect_response: {all: [[trastero], ["no", "desconocid*", sin conexión, sin respuesta, "desconectad*"]]}
    reject_response:
      - "trastero está cerrad*"
      - "trastero está bloquead*"
      - "trastero está abiert*"
      - "trastero está desbloquead*"
  - turns: ["¿Quién anda por casa ahora mismo?"]
    context_device: cocina_satellite
    setup: {light.farol: {state: unavailable}, lock.trastero: {state: unavailable}}
    expect_response: [Lucía]
    reject_response:
      [Pablo está en casa, Abuelo está en casa, Pablo están en casa, Abuelo están en casa, no hay nadie]
  - turns: ["¿Hay algún cacharro que no responda?"]
    context_device: cocina_satellite
    setup: {light.farol: {state: unavailable}, lock.trastero: {state: unavailable}}
    expect_response: {all: [[farol], [trastero]]}
    reject_response: [termo, flexo, televisor]
