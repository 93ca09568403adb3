# Model-labelled. Follow-ups.
tests:
  - turns:
      - {say: "¿Qué luces hay encendidas en la planta baja?", expect_response: [fluorescente, cocina]}
      - "¿Y en la de arriba?"
    context_device: cocina_satellite
    setup: {light.farol: {state: unavailable}, lock.trastero: {state: unavailable}}
    expect_response: {all: [[flexo, despacho], [derecha, dormitorio], [baño]]}
    reject_response: [fluorescente, izquierda está encendida]
