# Model-labelled, and set aside for measuring: never train or tune on it.
# Lists, scored by the number of open items.
tests:
  - turns: [Apunta pepinos y pan en la lista de la compra]
    context_device: salon_satellite
    expect_changes:
      todo.lista_de_la_compra: {state: 5}
