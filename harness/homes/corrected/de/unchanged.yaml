# Model-labelled. What a correction must leave as it was. It is Thursday 5 November, 18:00.
# Set aside: do not read these cases to improve the agent.
tests:
  - corrections: [{words: Lampe, meant: light.leselampe}]
    turns: ['Stehlampe aus, bitte']
    context_device: wohnzimmer_satellite
    setup: {light.leselampe: {state: 'on'}}
    expect_changes: {light.stehlampe: {state: 'off'}}
  - corrections: [{words: Lampe, meant: light.leselampe}]
    turns: [Schalt die Nachttischlampe schon mal ein]
    context_device: wohnzimmer_satellite
    expect_changes: {light.nachttischlampe: {state: 'on'}}
  - corrections: [{words: Funzel, meant: light.wandleuchte}]
    turns: [Die Deckenleuchte kannst du ausmachen]
    context_device: kueche_satellite
    setup: {light.wandleuchte: {state: 'on'}}
    expect_changes: {light.arbeitszimmer: {state: 'off'}}
  - corrections: [{words: Funzel, meant: light.wandleuchte}]
    turns:
      - say: Erinnere mich um 19 Uhr daran, die Funzel am Fahrrad zu reparieren
        expect_schedules: [{due: '2026-11-05 19:00', phrase: [Funzel]}]
      - clock: 2026-11-05 19:00
    context_device: wohnzimmer_satellite
    expect_announcements: [{satellite: wohnzimmer_satellite, phrase: [Funzel]}]
    expect_changes: {}
  - corrections: [{words: Kabuff, meant: arbeitszimmer}]
    turns: [Mach im Keller das Licht an]
    context_device: kueche_satellite
    expect_changes: {light.wandleuchte: {state: 'on'}}
  - corrections: [{words: Kabuff, meant: arbeitszimmer}]
    turns: [Setz Kabuff ausmisten auf die Liste Aufgaben]
    context_device: kueche_satellite
    expect_items: {todo.aufgaben: [Schornsteinfeger anrufen, Winterreifen aufziehen, Paket zur Post bringen, Stromzähler ablesen, Kabuff ausmisten]}
  - corrections: [{words: Günther, meant: switch.entfeuchter}]
    turns:
      - say: Erinner mich in einer Stunde, Günther zum Geburtstag zu gratulieren
        expect_schedules: [{due: '2026-11-05 19:00', phrase: [Günther]}]
      - clock: 2026-11-05 19:00
    context_device: arbeitszimmer_satellite
    expect_announcements: [{satellite: arbeitszimmer_satellite, phrase: [Günther]}]
    expect_changes: {}
  - corrections: [{words: Günther, meant: switch.entfeuchter}]
    turns: [Schreib Pralinen für Günther auf die Einkaufsliste]
    context_device: kueche_satellite
    expect_items: {todo.einkauf: [Vollkornbrot, Irische Butter, Spülmaschinentabs, Rispentomaten, Toilettenpapier, Pralinen für Günther]}
