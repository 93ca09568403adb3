# Model-labelled. States, attributes, what is playing, twins, and devices that the home lacks.
tests:
  - turns: ["Wie warm haben wir's denn im Kinderzimmer?"]
    context_device: kueche_satellite
    setup: {binary_sensor.terrasse: {state: unavailable}}
    expect_response: ["19.8", "19,8", neunzehn Komma acht]
    reject_response: ["20 Grad", "19 Grad"]
  - turns: ["Auf wie viel Prozent steht eigentlich der Rollladen im Wohnzimmer?"]
    context_device: kueche_satellite
    setup: {binary_sensor.terrasse: {state: unavailable}}
    expect_response: ["35", fünfunddreißig]
  - turns: ["Wie heißt das Lied, das da gerade läuft?"]
    context_device: kueche_satellite
    setup: {binary_sensor.terrasse: {state: unavailable}}
    expect_response: [Nordwind]
  - turns: ["Ist das Fenster im Gästebad noch auf oder schon zu?"]
    context_device: kueche_satellite
    setup: {binary_sensor.terrasse: {state: unavailable}}
    expect_response: [offen, geöffnet, ist auf, noch auf]
    reject_response: [ist geschlossen, ist zu, nicht offen, nicht geöffnet]
  - turns: ["Ist der Herd noch an?"]
    context_device: kueche_satellite
    setup: {binary_sensor.terrasse: {state: unavailable}}
    expect_failure: ["kein*", nicht, nichts, unbekannt, leider]
    reject_response:
      [Herd ist aus, Herd ist an, Herd ist ausgeschaltet, Herd ist eingeschaltet, Herd ist nicht an,
       Herd ist nicht eingeschaltet]
