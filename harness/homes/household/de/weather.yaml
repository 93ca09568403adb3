# Model-labelled. Forecasts, scored by the answer. It is Tuesday 10 February, 15:00, cloudy and 4 degrees.
tests:
  - turns: ["Wie wird das Wetter übermorgen?"]
    expect_response: ["sonnig*", Sonne, Sonnenschein]
    reject_response: [schneit, Schneefall]
  - turns: ["Wie viel Grad kriegen wir am Sonntag?"]
    expect_response: [9, neun]
  - turns: ["Wie kalt ist es morgen früh um sieben?"]
    expect_response: ["-5", "−5", minus 5, minus fünf]
  - turns: ["Was sagt der Wetterbericht für Samstag?"]
    expect_response: ["Regen*", "regn*"]
    reject_response: [kein Regen, sonnig]
