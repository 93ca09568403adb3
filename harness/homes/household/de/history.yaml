# Model-labelled. People, and the recorder. It is Tuesday 10 February, 15:00.
tests:
  - turns: ["Wann wurde die Terrassentür zuletzt geöffnet?"]
    expect_response: ["10:35", "10.35", 10 Uhr 35, 4 Stunden, vier Stunden]
  - turns: ["Wer ist denn gerade alles daheim?"]
    expect_response: {all: [[Papa], [Opa]]}
    reject_response: [Mama ist zu Hause, Mama ist zuhause, Mama ist daheim, Mama und Papa, "Mama, Papa"]
  - turns: ["Um wie viel Uhr ist Papa heimgekommen?"]
    expect_response: ["13:20", "13.20", 13 Uhr 20, zwanzig nach eins]
  - turns: ["Was war letzte Nacht die tiefste Temperatur draußen?"]
    expect_response: ["-6,5", "-6.5", "−6,5", "minus 6,5", minus 6.5, minus sechseinhalb]
