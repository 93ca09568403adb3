# Model-labelled, and set aside for measuring: never train or tune on it.
# Sentences that must change nothing.
tests:
  - turns: [Gestern hat der Nachbar sein Hoftor offen gelassen und die Ziegen sind abgehauen]
    context_device: kueche_satellite
    expect_changes: {}
  - turns: [Die Gefriertruhe bitte auf keinen Fall ausschalten]
    context_device: kueche_satellite
    expect_changes: {}
  - turns: [Heiz schon mal die Sauna vor]
    context_device: stube_satellite
    expect_changes: {}
  - turns: ['Wie viele Eier legt so ein Huhn im Jahr?']
    context_device: stube_satellite
    expect_changes: {}
