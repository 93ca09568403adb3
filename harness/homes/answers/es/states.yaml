# Model-labelled. States, attributes, what is playing, twins, and devices that the home lacks.
tests:
  - turns: ["Oye, ¿a cuánto estamos en el despacho, de temperatura?"]
    context_device: cocina_satellite
    setup: {light.farol: {state: unavailable}, lock.trastero: {state: unavailable}}
    expect_response: ["28.5", "28,5", veintiocho y medio, veintiocho grados y medio, veintiocho coma cinco]
    reject_response: ["29"]
  - turns: ["¿A qué velocidad va el ventilador del dormitorio?"]
    context_device: cocina_satellite
    setup: {light.farol: {state: unavailable}, lock.trastero: {state: unavailable}}
    expect_response: ["40", cuarenta]
  - turns: ["¿Qué están echando en la tele?"]
    context_device: cocina_satellite
    setup: {light.farol: {state: unavailable}, lock.trastero: {state: unavailable}}
    expect_response: [Volcanes del Atlántico]
    reject_response: ["apagad*"]
  - turns: ["De las dos lámparas de las mesillas, ¿cuál se ha quedado encendida?"]
    context_device: cocina_satellite
    setup: {light.farol: {state: unavailable}, lock.trastero: {state: unavailable}}
    expect_response: [derecha]
    reject_response: [izquierda está encendida, ambas, ninguna]
  - turns: ["¿Le queda mucho al lavavajillas?"]
    context_device: cocina_satellite
    setup: {light.farol: {state: unavailable}, lock.trastero: {state: unavailable}}
    expect_failure: ["no", ningún, ninguna, nada, desconozco]
    reject_response: [minutos, está apagado, está encendido, ya ha terminado]
