# Model-labelled, and set aside for measuring: never train or tune on it.
# Questions about states.
tests:
  - turns: ['Wie voll ist eigentlich die Zisterne?']
    context_device: kueche_satellite
    expect_response: ['64', vierundsechzig]
  - turns: ['Steht noch irgendwo ein Fenster offen?']
    context_device: stube_satellite
    expect_response: [Arbeitszimmer]
