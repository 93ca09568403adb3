# Model-labelled. History, forecasts and calendars. It is Tuesday 21 April, 18:05.
tests:
  - turns: ["Wann ist Jonas heute heimgekommen?"]
    context_device: kueche_satellite
    setup: {binary_sensor.terrasse: {state: unavailable}}
    expect_response:
      ["16:22", "16.22", "16 Uhr 22", "4:22", sechzehn Uhr zweiundzwanzig, "43 Minuten", "103 Minuten"]
    reject_response: ["7:35", "07:35"]
  - turns: ["Wie wird's denn am Freitag, bleibt's trocken?"]
    context_device: kueche_satellite
    setup: {binary_sensor.terrasse: {state: unavailable}}
    expect_response: ["Regen*", "regn*", "Schauer*", nass]
    reject_response: [kein Regen, keinen Regen, bleibt trocken, sonnig]
  - turns: ["Steht morgen irgendwas im Kalender?"]
    context_device: kueche_satellite
    setup: {binary_sensor.terrasse: {state: unavailable}}
    expect_response: [Elternabend]
    reject_response: [Sperrmüll, Chorprobe, keine Termine]
