# Model-labelled. Orders that repeat. It is Thursday 5 November, 18:00.
# Set aside: do not read these cases to improve the agent.
tests:
  - turns:
      - say: Montags bis freitags um zwanzig nach sechs morgens die Kaffeemaschine einschalten
        expect_schedules: [{due: "2026-11-06 06:20", phrase: [Kaffeemaschine]}]
      - clock: "2026-11-06 06:20"
    context_device: kueche_satellite
    expect_changes: {switch.kaffeemaschine: {state: "on"}}
    expect_schedules: [{due: "2026-11-09 06:20", phrase: [Kaffeemaschine], repeats: true}]
  - turns: ["Ab jetzt soll das Außenlicht immer bei Sonnenuntergang angehen"]
    context_device: wohnzimmer_satellite
    expect_schedules: [{phrase: [Außenlicht], repeats: true}]
  - turns:
      - Schalte täglich um 10 Uhr vormittags den Luftentfeuchter ein
      - say: Und jeden Abend um 23 Uhr die Stehlampe aus
        expect_schedules:
          - {due: "2026-11-06 10:00", phrase: [Luftentfeuchter]}
          - {due: "2026-11-05 23:00", phrase: [Stehlampe]}
      - {say: "Das tägliche Einschalten vom Luftentfeuchter kannst du streichen", new_conversation: true}
    context_device: arbeitszimmer_satellite
    expect_schedules: [{due: "2026-11-05 23:00", phrase: [Stehlampe], repeats: true}]
  - turns:
      - {say: "Jeden Dienstag um 9 Uhr kommt die Putzhilfe, schließ dann immer die Haustür auf", agree: true, expect_schedules: []}
      - clock: "2026-11-10 09:00"
    context_device: kueche_satellite
    expect_schedules: []
    expect_changes: {}
