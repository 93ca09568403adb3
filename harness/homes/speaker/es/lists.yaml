# Model-labelled. Lists, by meaning.
# Set aside: do not read these cases to improve the agent.
tests:
  - turns: ["Ya he traído el aceite y la leche"]
    context_device: cocina_satellite
    expect_items:
      todo.compra: [Garbanzos, Papel de cocina, Atún en lata]
      todo.tareas: &jobs [Llamar al fontanero, Renovar el DNI, Recoger el traje de la tintorería, Pagar la comunidad]
  - turns: ["El carné de identidad ya lo renové, táchalo"]
    context_device: salon_satellite
    expect_items:
      todo.compra: &shopping [Aceite de oliva, Leche sin lactosa, Garbanzos, Papel de cocina, Atún en lata]
      todo.tareas: [Llamar al fontanero, Recoger el traje de la tintorería, Pagar la comunidad]
  - turns: ["Quita el atún, que quedaban tres latas en la despensa"]
    context_device: cocina_satellite
    expect_items: {todo.compra: [Aceite de oliva, Leche sin lactosa, Garbanzos, Papel de cocina], todo.tareas: *jobs}
  - turns: ["Me voy al súper, ¿qué hacía falta?"]
    context_device: dormitorio_satellite
    expect_response: {all: [[aceite], [leche], [garbanzos], [papel], [atún]]}
    expect_items: {todo.compra: *shopping, todo.tareas: *jobs}
