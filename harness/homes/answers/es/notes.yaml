# Model-labelled. Lists, timers, and what was remembered.
tests:
  - turns: ["¿Tengo apuntada la lejía en la lista de la compra?"]
    context_device: cocina_satellite
    setup: {light.farol: {state: unavailable}, lock.trastero: {state: unavailable}}
    expect_response: [sí, lejía]
    reject_response: [no está, no tienes, no aparece, no hay, no figura, vacía]
  - turns: ["¿Cuánto le falta al temporizador del arroz?"]
    context_device: cocina_satellite
    setup: {light.farol: {state: unavailable}, lock.trastero: {state: unavailable}}
    timers: [{device: cocina_satellite, name: arroz, minutes: 16, seconds: 55}]
    expect_response: ["16", "17", dieciséis, diecisiete, "16:*"]
    reject_response: [ningún temporizador, "no hay temporizador*"]
  - turns:
      - {say: Acuérdate de que he aparcado en la plaza 214, expect_memory: [{phrase: [214]}]}
      - {say: "¿En qué plaza dejé el coche aparcado?", new_conversation: true}
    context_device: cocina_satellite
    setup: {light.farol: {state: unavailable}, lock.trastero: {state: unavailable}}
    expect_response: ["214", doscientos catorce, doscientas catorce]
