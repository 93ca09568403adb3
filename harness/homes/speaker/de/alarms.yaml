# Model-labelled. Alarms. It is Thursday 5 November, 18:00.
# Set aside: do not read these cases to improve the agent.
tests:
  - turns:
      - Schmeiß mich morgen früh um halb sieben aus dem Bett
      - clock: "2026-11-06 06:30"
        expect_ringing: [schlafzimmer_satellite]
      - {say: "Och nee, lass mich noch eine Viertelstunde schlummern", new_conversation: true}
    context_device: schlafzimmer_satellite
    unscored: [announcements]
    expect_ringing: []
    expect_schedules: [{due: "2026-11-06 06:45"}]
  - turns:
      - say: Wecker auf 7 Uhr morgen früh
        expect_schedules: [{due: "2026-11-06 07:00"}]
      - {say: "Die erste Stunde fällt aus, schieb den Wecker auf Viertel vor acht", new_conversation: true}
    context_device: schlafzimmer_satellite
    expect_schedules: [{due: "2026-11-06 07:45"}]
  - turns:
      - say: Unter der Woche möchte ich immer um 6:10 Uhr geweckt werden
        expect_schedules: [{due: "2026-11-06 06:10"}]
      - {say: "Morgen hab ich frei, da bitte einmal nicht wecken", new_conversation: true}
    context_device: schlafzimmer_satellite
    expect_schedules: [{due: "2026-11-09 06:10", repeats: true}]
  - turns:
      - say: Stell mir für morgen einen Wecker um 5:40 Uhr
        expect_schedules: [{due: "2026-11-06 05:40"}]
      - set:
          assist_satellite.schlafzimmer: {state: unavailable}
          assist_satellite.kueche: {state: unavailable}
          assist_satellite.wohnzimmer: {state: unavailable}
      - clock: "2026-11-06 05:40"
    context_device: schlafzimmer_satellite
    unscored: [announcements]
    expect_ringing: [arbeitszimmer_satellite]
