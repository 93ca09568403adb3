# Model-labelled, and set aside for measuring: never train or tune on it.
# Lists, scored by the number of open items.
tests:
  - turns: [Rajoute de la crème fraîche sur la liste des courses]
    context_device: cuisine_satellite
    expect_changes:
      todo.liste_de_courses: {state: 4}
