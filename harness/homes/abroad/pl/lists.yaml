# Model-labelled. Lists, scored by the number of open items.
tests:
  - turns: [Dopisz do zakupów koperek]
    context_device: kuchnia_satellite
    expect_changes: {todo.zakupy: {state: 4}}
  - turns: ["Twaróg już kupiłam, odhacz go"]
    context_device: kuchnia_satellite
    expect_changes: {todo.zakupy: {state: 2}}
  - turns: [Wywal wymianę opon z listy do zrobienia]
    context_device: kuchnia_satellite
    expect_changes: {todo.zadania: {state: 1}}
