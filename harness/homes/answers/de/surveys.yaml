# Model-labelled. Which, how many, any, all, and comparisons.
tests:
  - turns: ["Wo im Haus brennt denn überall noch Licht?"]
    context_device: kueche_satellite
    setup: {binary_sensor.terrasse: {state: unavailable}}
    expect_response: {all: [[Stehlampe, Wohnzimmer], ["Keller*"]]}
    reject_response: [Küchenlicht, Dielenlicht, Leselampe, Sternenlampe]
  - turns: ["Wie viele Rollläden sind im Haus ganz unten?"]
    context_device: kueche_satellite
    setup: {binary_sensor.terrasse: {state: unavailable}}
    expect_response: ["3", drei]
    reject_response: [keiner, kein Rollladen]
  - turns: ["In welchem Raum ist es gerade am wärmsten?"]
    context_device: kueche_satellite
    setup: {binary_sensor.terrasse: {state: unavailable}}
    expect_response: [Bad, Badezimmer]
    reject_response: [Gästebad, Keller ist am wärmsten]
