# Model-labelled, and set aside for measuring: never train or tune on it.
# Timers.
tests:
  - turns: [Stell mir für die Kartoffeln 'nen Timer auf fünfundzwanzig Minuten]
    context_device: kueche_satellite
    expect_timers:
      - device: kueche_satellite
        name: [Kartoffel*]
        minutes: 25
