# Model-labelled. Orders for later. It is Thursday 16 April, 11:00.
tests:
  - turns:
      - say: Apaga la fuente dentro de dos horas
        expect_schedules: [{due: "2026-04-16 13:00", phrase: [fuente]}]
      - clock: "2026-04-16 13:00"
    context_device: satelite_salon
    expect_changes: {switch.fuente: {state: "off"}}
  - turns:
      - say: Enciende el termo mañana a las seis y media de la mañana
        expect_schedules: [{due: "2026-04-17 06:30", phrase: [termo]}]
      - clock: "2026-04-17 06:30"
    context_device: satelite_dormitorio
    expect_changes: {switch.sonoff_10c9: {state: "on"}}
  - turns:
      - say: "Cuando llegue Mamá a casa, enciende la luz del recibidor"
        expect_schedules: [{due: null, phrase: [recibidor]}]
      - set: {person.mama: {state: home}}
    context_device: satelite_cocina
    expect_changes: {light.recibidor: {state: "on"}}
  # The clock jumps hours past the due time, so the order is missed and must not run.
  - turns:
      - say: A las tres de la tarde pon el ventilador
        expect_schedules: [{due: "2026-04-16 15:00", phrase: [ventilador]}]
      - clock: "2026-04-16 21:00"
    context_device: satelite_dormitorio
    unscored: [announcements]
    expect_changes: {}
