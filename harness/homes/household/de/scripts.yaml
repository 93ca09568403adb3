# Model-labelled. Scripts and scenes. It is Tuesday 10 February, 15:00.
tests:
  - turns: [Sperr das Kindertablet für eine Dreiviertelstunde]
    context_device: satellit_kuche
    expect_scripts:
      - script: script.tablet_sperren
        arguments: {tablet: {device: tablet_kinder}, minuten: 45, hinweis: null}
  - turns: [Stell für morgen früh um 6 Uhr 40 einen Lichtwecker mit der Stehlampe]
    context_device: satellit_wohnzimmer
    expect_scripts:
      - script: script.1699870021
        arguments: {lampe: light.hue_3d01, datum: "2026-02-11", uhrzeit: "06:40"}
  - turns: [Lass den Keller gründlich wischen]
    context_device: satellit_kuche
    expect_scripts: [{script: script.raum_wischen, arguments: {raum: keller, stufe: gründlich}}]
    expect_failure: [nicht, "Fehler*", "fehlgeschlagen", "schief*", leider]
  - turns: ["Welche Tonne wird am Donnerstag abgeholt?"]
    context_device: satellit_kuche
    expect_response: ["Papier*", Altpapier]
