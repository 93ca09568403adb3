# Model-labelled. Timers on the caller's satellite.
tests:
  - turns: [Stell mal einen Timer auf eine Viertelstunde]
    context_device: satellit_wohnzimmer
    expect_timers: [{device: satellit_wohnzimmer, minutes: 15}]
  - turns: ["Timer für die Eier, sieben Minuten"]
    context_device: satellit_kuche
    expect_timers: [{device: satellit_kuche, name: ["Ei*"], minutes: 7}]
  - turns: ["Wie lange läuft der Timer noch?"]
    context_device: satellit_kuche
    timers: &kuchen [{device: satellit_kuche, name: Kuchen, minutes: 42, seconds: 55}]
    expect_timers: *kuchen
    expect_response: [42, 43, zweiundvierzig, dreiundvierzig, "42:*"]
  - turns: [Verlängere den Pizza-Timer um fünf Minuten]
    context_device: satellit_kuche
    timers:
      - {device: satellit_kuche, name: Pizza, minutes: 12}
      - &tee {device: satellit_kuche, name: Tee, minutes: 8}
    expect_timers: [{device: satellit_kuche, name: [Pizza], minutes: 17}, *tee]
