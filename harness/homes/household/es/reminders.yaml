# Model-labelled. Reminders and alarms. It is Thursday 16 April, 11:00.
tests:
  - turns:
      - say: Recuérdame dentro de diez minutos que tengo que tender la ropa
        expect_schedules: [{due: "2026-04-16 11:10", phrase: [ropa]}]
      - clock: "2026-04-16 11:10"
    context_device: satelite_salon
    expect_announcements: [{satellite: satelite_salon, phrase: [ropa]}]
  - turns:
      - say: Todos los días a las nueve de la noche recuérdame la pastilla
        expect_schedules: [{due: "2026-04-16 21:00", phrase: [pastilla]}]
      - clock: "2026-04-16 21:00"
    context_device: satelite_cocina
    expect_announcements: [{satellite: satelite_cocina, phrase: [pastilla]}]
    expect_schedules: [{due: "2026-04-17 21:00", phrase: [pastilla], repeats: true}]
  - turns: [Despiértame el sábado a las ocho menos cuarto de la mañana]
    context_device: satelite_dormitorio
    expect_schedules: [{due: "2026-04-18 07:45"}]
  - turns:
      - say: Apaga la lámpara de pie a las once de la noche
        expect_schedules: [{due: "2026-04-16 23:00", phrase: [lámpara]}]
      - {say: Cancela lo que había programado para la lámpara de pie, new_conversation: true}
      - clock: "2026-04-16 23:00"
    context_device: satelite_salon
    expect_schedules: []
