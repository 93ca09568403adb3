# Model-labelled. Orders for later, reminders, alarms and timers. It is Thursday 9 July, 15:10.
tests:
  - turns:
      - say: Stasera alle nove meno un quarto accendi i lampioncini
        expect_schedules: [{due: "2026-07-09 20:45"}]
      - {clock: "2026-07-09 20:45"}
    context_device: cucina_satellite
    expect_changes: {light.lampioni: {state: "on"}}
  - turns:
      - say: Fai andare l'irrigazione per venti minuti
        expect_changes: {switch.irrigazione: {state: "on"}}
        expect_schedules: [{due: "2026-07-09 15:30"}]
      - {clock: "2026-07-09 15:30"}
    context_device: cucina_satellite
    expect_changes: {}
  - turns:
      - say: Tra un'ora ricordami di chiamare l'idraulico
        expect_schedules: [{due: "2026-07-09 16:10", phrase: [idraulico]}]
      - {clock: "2026-07-09 16:10"}
    context_device: studio_satellite
    expect_announcements: [{satellite: studio_satellite, phrase: [idraulico]}]
  - turns:
      - say: Mettimi la sveglia tutti i giorni alle sette e un quarto di mattina
        expect_schedules: [{due: "2026-07-10 07:15"}]
      - {clock: "2026-07-10 07:15"}
    context_device: camera_satellite
    expect_announcements: [{satellite: camera_satellite}]
    expect_schedules: [{due: "2026-07-11 07:15", repeats: true}]
  - turns: ["Ho buttato gli spaghetti, fammi un timer di undici minuti"]
    context_device: cucina_satellite
    expect_timers: [{device: cucina_satellite, minutes: 11}]
  - turns: [Allunga il timer di altri cinque minuti]
    context_device: cucina_satellite
    timers: [{device: cucina_satellite, minutes: 30}]
    expect_timers: [{device: cucina_satellite, minutes: 35}]
