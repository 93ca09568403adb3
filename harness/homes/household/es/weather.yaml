# Model-labelled. Forecasts, scored by the answer. It is Thursday 16 April, 11:00, sunny and 21 degrees.
tests:
  - turns: ["¿Qué máxima dan para mañana?"]
    expect_response: [29, veintinueve]
  - turns: ["¿Qué tiempo va a hacer el sábado?"]
    expect_response: ["lluvi*", "llov*", llueve, "chubasco*"]
    reject_response: [soleado, no lloverá, no va a llover, sin lluvia]
  - turns: ["¿A cuántos grados estaremos hoy a las ocho de la tarde?"]
    expect_response: [23, veintitrés]
  - turns: ["¿Cuál será la mínima del lunes?"]
    expect_response: [8, ocho]
