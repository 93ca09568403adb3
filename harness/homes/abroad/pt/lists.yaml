# Model-labelled. Lists, scored by the number of open items.
tests:
  - turns: [Anota aí pão de queijo na lista de compras]
    context_device: cozinha_satellite
    expect_changes: {todo.mercado: {state: 4}}
  - turns: ["Já paguei a escola, pode marcar como feito"]
    context_device: sala_satellite
    expect_changes: {todo.tarefas: {state: 1}}
  - turns: ["Tira a farofa da lista de compras, achei um pacote"]
    context_device: cozinha_satellite
    expect_changes: {todo.mercado: {state: 2}}
