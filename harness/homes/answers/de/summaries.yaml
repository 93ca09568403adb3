# Model-labelled. Summaries, people, batteries, and what is unavailable.
tests:
  - turns: ["Ist im Haus alles zu und abgeschlossen?"]
    context_device: schlafzimmer_satellite
    setup: {binary_sensor.terrasse: {state: unavailable}}
    expect_response: {all: [[Kellertür], [Gästebad], [Terrassentür]]}
    reject_response:
      [ja, Terrassentür ist geschlossen, Terrassentür ist zu, Terrassentür ist offen,
       Terrassentür ist geöffnet]
  - turns: ["Muss ich irgendwo Batterien wechseln?"]
    context_device: kueche_satellite
    setup: {binary_sensor.terrasse: {state: unavailable}}
    expect_response: ["Wassermelder*"]
    reject_response: [nein, Rauchmelder ist schwach, Klingel ist schwach]
  - turns: ["Welches Gerät ist gerade nicht erreichbar?"]
    context_device: kueche_satellite
    setup: {binary_sensor.terrasse: {state: unavailable}}
    expect_response: [Terrassentür]
    reject_response: [Gartenbrunnen, Haustür, Küchenradio]
