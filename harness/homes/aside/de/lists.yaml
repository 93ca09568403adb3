# Model-labelled, and set aside for measuring: never train or tune on it.
# Lists, scored by the number of open items.
tests:
  - turns: [Schreib noch Zwiebeln und Senf auf den Einkaufszettel]
    context_device: kueche_satellite
    expect_changes:
      todo.einkaufsliste: {state: 5}
