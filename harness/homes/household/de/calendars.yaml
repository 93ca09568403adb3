# Model-labelled. Adding and reading events. It is Tuesday 10 February, 15:00.
tests:
  - turns: [Trag für Donnerstag um 16 Uhr Friseur in den Kalender ein]
    expect_events: [{calendar: calendar.familie, phrase: ["Friseur*"], start: "2026-02-12 16:00"}]
  - turns: ["Was steht nächste Woche an?"]
    expect_response: [Elternabend]
    reject_response: [Schornsteinfeger, Reifenwechsel]
  - turns: ["Haben wir im März irgendwelche Termine?"]
    expect_response: [Reifenwechsel]
    reject_response: [Flohmarkt, Elternabend]
  - turns: ["Neuer Termin: Tierarzt am dritten März, vormittags um halb zehn"]
    expect_events: [{calendar: calendar.familie, phrase: ["Tierarzt*"], start: "2026-03-03 09:30"}]
