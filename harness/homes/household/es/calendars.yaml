# Model-labelled. Adding and reading events. It is Thursday 16 April, 11:00.
tests:
  - turns: ["¿Qué tenemos en la agenda este fin de semana?"]
    expect_response: [paella]
    reject_response: [vecinos, boda]
  - turns: [Apunta en la agenda pediatra el lunes a las cinco y media de la tarde]
    expect_events: [{calendar: calendar.casa, phrase: [pediatra], start: "2026-04-20 17:30"}]
  - turns: [Añade al calendario una cena con los tíos el 9 de mayo a las nueve de la noche]
    expect_events: [{calendar: calendar.casa, phrase: [cena], start: "2026-05-09 21:00"}]
  - turns: ["¿Hay algo en el calendario entre el 25 y el 30 de abril?"]
    expect_response: [vecinos]
    reject_response: [fontanero, paella, boda]
