# Model-labelled. Reminders and alarms. It is Tuesday 10 February, 15:00.
tests:
  - turns:
      - say: "Erinnere mich morgen früh um acht daran, das Paket mitzunehmen"
        expect_schedules: [{due: "2026-02-11 08:00", phrase: [Paket]}]
      - clock: "2026-02-11 08:00"
    context_device: satellit_kuche
    expect_announcements: [{satellite: satellit_kuche, phrase: [Paket]}]
  - turns:
      - say: Weck mich jeden Tag um Viertel nach sechs
        expect_schedules: [{due: "2026-02-11 06:15"}]
      - clock: "2026-02-11 06:15"
    context_now: "2026-02-10 22:30+01:00"
    context_device: satellit_schlafzimmer
    expect_announcements: [{satellite: satellit_schlafzimmer}]
    expect_schedules: [{due: "2026-02-12 06:15", repeats: true}]
  - turns:
      - say: Stell den Wecker für morgen auf 5 Uhr 45
        expect_schedules: [{due: "2026-02-11 05:45"}]
      - {say: Lösch den Wecker wieder, new_conversation: true}
    context_device: satellit_schlafzimmer
    expect_schedules: []
  - turns:
      - say: Schalte um 22 Uhr das Flurlicht aus
        expect_schedules: &flur [{due: "2026-02-10 22:00", phrase: [Flurlicht]}]
      - {say: "Welche Aktionen hast du für später geplant?", new_conversation: true}
    context_device: satellit_wohnzimmer
    expect_schedules: *flur
    expect_response: [Flurlicht, Flur]
