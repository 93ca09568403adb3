# Model-labelled. Household words, after a correction. It is Thursday 5 November, 18:00.
# Set aside: do not read these cases to improve the agent.
tests:
  - corrections: [{words: Lampe, meant: light.leselampe}]
    turns: [Knips mal die Lampe an]
    context_device: schlafzimmer_satellite
    expect_changes: {light.leselampe: {state: 'on'}}
  - corrections: [{words: Lampe, meant: light.leselampe}]
    turns: ['Die Lampe blendet, stell sie auf 20 Prozent']
    context_device: wohnzimmer_satellite
    setup: {light.leselampe: {state: 'on'}}
    expect_changes: {light.leselampe: {attributes: {brightness: 51}}}
  - corrections: [{words: Lampe, meant: light.leselampe}]
    turns: ['Auf wie viel Prozent steht die Lampe gerade?']
    context_device: wohnzimmer_satellite
    setup: {light.leselampe: {state: 'on'}}
    expect_response: [60, sechzig]
    reject_response: [80, achtzig]
    expect_changes: {}
  - corrections: [{words: Lampe, meant: light.leselampe}]
    turns:
      - say: Um 22 Uhr kann die Lampe dann aus
        expect_schedules: [{due: '2026-11-05 22:00'}]
      - clock: 2026-11-05 22:00
    context_device: wohnzimmer_satellite
    setup: {light.leselampe: {state: 'on'}}
    expect_changes: {light.leselampe: {state: 'off'}}
  - corrections: [{words: Funzel, meant: light.wandleuchte}]
    turns: ['Ich geh runter, mach mir die Funzel an']
    context_device: kueche_satellite
    expect_changes: {light.wandleuchte: {state: 'on'}}
  - corrections: [{words: Funzel, meant: light.wandleuchte}]
    turns: [Dreh die Funzel auf 80 Prozent hoch]
    context_device: wohnzimmer_satellite
    setup: {light.wandleuchte: {state: 'on'}}
    expect_changes: {light.wandleuchte: {attributes: {brightness: 204}}}
  - corrections: [{words: Funzel, meant: light.wandleuchte}]
    turns: ['Wie hoch ist die Helligkeit von der Funzel?']
    context_device: arbeitszimmer_satellite
    setup: {light.wandleuchte: {state: 'on'}}
    expect_response: [40, vierzig]
    expect_changes: {}
  - corrections: [{words: Funzel, meant: light.wandleuchte}]
    turns:
      - say: In zehn Minuten die Funzel ausschalten
        expect_schedules: [{due: '2026-11-05 18:10'}]
      - clock: 2026-11-05 18:10
    context_device: kueche_satellite
    setup: {light.wandleuchte: {state: 'on'}}
    expect_changes: {light.wandleuchte: {state: 'off'}}
  - corrections: [{words: Kabuff, meant: arbeitszimmer}]
    turns: ['Im Kabuff brennt noch Licht, mach das aus']
    context_device: wohnzimmer_satellite
    expect_changes: {light.arbeitszimmer: {state: 'off'}}
  - corrections: [{words: Kabuff, meant: arbeitszimmer}]
    turns: [Licht im Kabuff auf 60 Prozent]
    context_device: kueche_satellite
    expect_changes: {light.arbeitszimmer: {attributes: {brightness: 153}}}
  - corrections: [{words: Kabuff, meant: arbeitszimmer}]
    turns: ['Wie viel Grad hat''s im Kabuff?']
    context_device: wohnzimmer_satellite
    expect_response: [18, achtzehn]
    expect_changes: {}
  - corrections: [{words: Kabuff, meant: arbeitszimmer}]
    turns:
      - say: Schalte morgen früh um halb acht die Beleuchtung des Kabuffs ein
        expect_schedules: [{due: '2026-11-06 07:30'}]
      - clock: 2026-11-06 07:30
    context_device: schlafzimmer_satellite
    setup: {light.arbeitszimmer: {state: 'off'}}
    expect_changes: {light.arbeitszimmer: {state: 'on'}}
  - corrections: [{words: Günther, meant: switch.entfeuchter}]
    turns: [Wirf mal den Günther an]
    context_device: kueche_satellite
    expect_changes: {switch.entfeuchter: {state: 'on'}}
  - corrections: [{words: Günther, meant: switch.entfeuchter}]
    turns: ['Günther hat genug gebrummt, schalt ihn ab']
    context_device: wohnzimmer_satellite
    setup: {switch.entfeuchter: {state: 'on'}}
    expect_changes: {switch.entfeuchter: {state: 'off'}}
  - corrections: [{words: Günther, meant: switch.entfeuchter}]
    turns:
      - say: Kannst du Günther morgen um 11 Uhr einschalten?
        expect_schedules: [{due: '2026-11-06 11:00'}]
      - clock: 2026-11-06 11:00
    context_device: arbeitszimmer_satellite
    expect_changes: {switch.entfeuchter: {state: 'on'}}
  - corrections: [{words: Günther, meant: switch.entfeuchter}]
    turns:
      - say: Lass Günther zwei Stunden lang laufen
        expect_changes: {switch.entfeuchter: {state: 'on'}}
        expect_schedules: [{due: '2026-11-05 20:00'}]
      - clock: 2026-11-05 20:00
    context_device: kueche_satellite
    expect_changes: {}
