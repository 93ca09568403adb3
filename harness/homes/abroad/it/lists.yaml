# Model-labelled. Lists, scored by the number of open items.
tests:
  - turns: [Segna sulla spesa le zucchine e il tonno]
    context_device: cucina_satellite
    expect_changes: {todo.spesa: {state: 6}}
  - turns: ["Il pacco l'ho ritirato, spuntalo dalle cose da fare"]
    context_device: cucina_satellite
    expect_changes: {todo.fare: {state: 1}}
  - turns: ["Leva il basilico dalla lista della spesa, ce l'ho sul balcone"]
    context_device: cucina_satellite
    expect_changes: {todo.spesa: {state: 3}}
