# Model-labelled. People, and the recorder. It is Thursday 16 April, 11:00.
tests:
  - turns: ["¿Quién hay en casa ahora mismo?"]
    expect_response: [Abuela]
    reject_response: [Mamá está en casa, Papá está en casa, Papá están en casa, Abuela están en casa, nadie está]
  - turns: ["¿A qué hora se abrió la puerta de casa por última vez?"]
    expect_response: ["8:17", "08:17", "8.17", 8 y 17, ocho y diecisiete]
  - turns: ["¿A cuánto llegó ayer la temperatura de la terraza?"]
    expect_response: ["28,5", 28.5, veintiocho y medio, veintiocho grados y medio]
  - turns: ["¿Desde qué hora está fuera Papá?"]
    expect_response: ["6:45", "06:45", "6.45", 6 y 45, siete menos cuarto]
