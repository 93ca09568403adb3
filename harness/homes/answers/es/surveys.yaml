# Model-labelled. Which, how many, any, all, and comparisons.
tests:
  - turns: ["¿Cuántas luces hay dadas en la planta de arriba?"]
    context_device: cocina_satellite
    setup: {light.farol: {state: unavailable}, lock.trastero: {state: unavailable}}
    expect_response: ["3", tres]
    reject_response: [ninguna, cuatro luces encendidas, "4 luces encendidas"]
  - turns: ["¿Están todas las ventanas de casa cerradas?"]
    context_device: cocina_satellite
    setup: {light.farol: {state: unavailable}, lock.trastero: {state: unavailable}}
    expect_response: ["no", despacho]
    reject_response: [sí, salón está abierta, cocina está abierta, dormitorio está abierta]
  - turns: ["¿Cuántos grados de diferencia hay entre la terraza y el dormitorio?"]
    context_device: cocina_satellite
    setup: {light.farol: {state: unavailable}, lock.trastero: {state: unavailable}}
    expect_response: ["9", nueve]
