# Model-labelled. Lists, timers, and what was remembered.
tests:
  - turns: ["Lies mir mal vor, was auf dem Einkaufszettel steht"]
    context_device: kueche_satellite
    setup: {binary_sensor.terrasse: {state: unavailable}}
    expect_response: {all: [[Spargel], [Quark], [Backpulver]]}
    reject_response: [leer]
  - turns: ["Wie lang braucht der Timer für den Auflauf noch?"]
    context_device: kueche_satellite
    setup: {binary_sensor.terrasse: {state: unavailable}}
    timers:
      - {device: kueche_satellite, name: Auflauf, minutes: 33, seconds: 55}
      - {device: kueche_satellite, name: Tee, minutes: 7}
    expect_response: ["33", "34", dreiunddreißig, vierunddreißig, "33:*"]
    reject_response: [kein Timer]
  - turns:
      - {say: "Merk dir bitte, dass der Impfpass in der Kommode liegt", expect_memory: [{phrase: [Kommode]}]}
      - {say: "Wo lag noch mal der Impfpass?", new_conversation: true}
    context_device: kueche_satellite
    setup: {binary_sensor.terrasse: {state: unavailable}}
    expect_response: [Kommode]
