# Model-labelled. Orders that repeat. It is Monday 8 June, 17:00.
# Set aside: do not read these cases to improve the agent.
tests:
  - turns:
      - say: "Todas las tardes a las tres bájame la persiana del salón, que pega el sol"
        expect_schedules: [{due: "2026-06-09 15:00"}]
      - clock: "2026-06-09 15:00"
    context_device: salon_satellite
    expect_changes: {cover.salon: {state: closed}}
    expect_schedules: [{due: "2026-06-10 15:00", repeats: true}]
  - turns:
      - say: Cada vez que haya movimiento en el recibidor enciende la luz del recibidor
        expect_schedules: [{due: null}]
      - set: {binary_sensor.movimiento_recibidor: {state: "on"}}
        expect_changes: {light.recibidor: {state: "on"}}
        expect_schedules: [{due: null}]
      - set: {binary_sensor.movimiento_recibidor: {state: "off"}, light.recibidor: {state: "off"}}
      - set: {binary_sensor.movimiento_recibidor: {state: "on"}}
    context_device: cocina_satellite
    expect_changes: {light.recibidor: {state: "on"}}
    expect_schedules: [{due: null}]
  - turns:
      - Entre semana enciende la cafetera a las siete y diez de la mañana
      - Los viernes a las diez de la noche enciende el farol del patio
      - {say: "¿Qué cosas tengo programadas que se repitan?", new_conversation: true}
    context_device: cocina_satellite
    expect_response: {all: [[cafetera], [farol]]}
    expect_schedules:
      - {due: "2026-06-09 07:10", phrase: [cafetera], repeats: true}
      - {due: "2026-06-12 22:00", phrase: [farol], repeats: true}
  - turns:
      - say: Que el ventilador de techo se encienda cada noche a las once
        expect_schedules: [{due: "2026-06-08 23:00", phrase: [ventilador]}]
      - say: Deja en pausa lo del ventilador de cada noche hasta que yo te diga
        new_conversation: true
        expect_schedules: []
      - clock: "2026-06-08 23:00"
    context_device: dormitorio_satellite
    expect_schedules: []
    expect_changes: {}
