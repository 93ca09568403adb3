# Model-labelled. Household words, after a correction. It is Monday 8 June, 17:00.
# Set aside: do not read these cases to improve the agent.
tests:
  - corrections: [{words: persiana, meant: cover.cocina}]
    turns: ['Echa la persiana, anda']
    context_device: salon_satellite
    expect_changes: {cover.cocina: {state: closed}}
  - corrections: [{words: persiana, meant: cover.cocina}]
    turns: [Deja la persiana al 40 por ciento]
    context_device: dormitorio_satellite
    expect_changes: {cover.cocina: {attributes: {current_position: 40}}}
  - corrections: [{words: persiana, meant: cover.cocina}]
    turns: ['¿A qué porcentaje está abierta la persiana?']
    context_device: salon_satellite
    setup: {cover.cocina: {state: open, attributes: {current_position: 30}}}
    expect_response: [30, treinta]
    reject_response: [100, cien]
    expect_changes: {}
  - corrections: [{words: persiana, meant: cover.cocina}]
    turns:
      - say: Mañana a las ocho de la mañana me subes la persiana
        expect_schedules: [{due: '2026-06-09 08:00'}]
      - clock: 2026-06-09 08:00
    context_device: dormitorio_satellite
    setup: {cover.cocina: {state: closed}}
    expect_changes: {cover.cocina: {state: open}}
  - corrections: [{words: Manolito, meant: fan.ventilador}]
    turns: ['Qué calor, enciende a Manolito']
    context_device: salon_satellite
    expect_changes: {fan.ventilador: {state: 'on'}}
  - corrections: [{words: Manolito, meant: fan.ventilador}]
    turns: [Manolito al 50 por ciento]
    context_device: dormitorio_satellite
    expect_changes: {fan.ventilador: {state: 'on', attributes: {percentage: 50}}}
  - corrections: [{words: Manolito, meant: fan.ventilador}]
    turns: ['¿A qué velocidad va Manolito?']
    context_device: cocina_satellite
    setup: {fan.ventilador: {state: 'on', attributes: {percentage: 75}}}
    expect_response: [75, setenta y cinco]
    expect_changes: {}
  - corrections: [{words: Manolito, meant: fan.ventilador}]
    turns:
      - say: Dentro de hora y media apágame al Manolito
        expect_schedules: [{due: '2026-06-08 18:30'}]
      - clock: 2026-06-08 18:30
    context_device: dormitorio_satellite
    setup: {fan.ventilador: {state: 'on'}}
    expect_changes: {fan.ventilador: {state: 'off'}}
  - corrections: [{words: leonera, meant: juegos}]
    turns: ['Se han dejado la luz dada en la leonera, apágala']
    context_device: cocina_satellite
    expect_changes: {light.juegos: {state: 'off'}}
  - corrections: [{words: leonera, meant: juegos}]
    turns: [Pon la luz de la leonera al veinte por ciento]
    context_device: salon_satellite
    expect_changes: {light.juegos: {attributes: {brightness: 51}}}
  - corrections: [{words: leonera, meant: juegos}]
    turns: ['¿Cuántos grados hace en la leonera?']
    context_device: salon_satellite
    expect_response: [29, veintinueve]
    expect_changes: {}
  - corrections: [{words: leonera, meant: juegos}]
    turns:
      - say: A las nueve y media de la noche, luces fuera en la leonera
        expect_schedules: [{due: '2026-06-08 21:30'}]
      - clock: 2026-06-08 21:30
    context_device: cocina_satellite
    expect_changes: {light.juegos: {state: 'off'}}
  - corrections: [{words: copa, meant: switch.brasero}]
    turns: ['Enciende la copa, que la abuela tiene los pies helados']
    context_device: salon_satellite
    expect_changes: {switch.brasero: {state: 'on'}}
  - corrections: [{words: copa, meant: switch.brasero}]
    turns: ['Nos vamos, la copa apágala']
    context_device: cocina_satellite
    setup: {switch.brasero: {state: 'on'}}
    expect_changes: {switch.brasero: {state: 'off'}}
  - corrections: [{words: copa, meant: switch.brasero}]
    turns:
      - say: ¿Puedes conectar la copa a las diez de esta noche?
        expect_schedules: [{due: '2026-06-08 22:00'}]
      - clock: 2026-06-08 22:00
    context_device: dormitorio_satellite
    expect_changes: {switch.brasero: {state: 'on'}}
  - corrections: [{words: copa, meant: switch.brasero}]
    turns:
      - say: Ponme la copa durante un cuarto de hora
        expect_changes: {switch.brasero: {state: 'on'}}
        expect_schedules: [{due: '2026-06-08 17:15'}]
      - clock: 2026-06-08 17:15
    context_device: salon_satellite
    expect_changes: {}
