# Model-labelled. What a correction must leave as it was. It is Monday 8 June, 17:00.
# Set aside: do not read these cases to improve the agent.
tests:
  - corrections: [{words: persiana, meant: cover.cocina}]
    turns: [Baja la persiana del salón]
    context_device: cocina_satellite
    expect_changes: {cover.salon: {state: closed}}
  - corrections: [{words: persiana, meant: cover.cocina}]
    turns: ['La persiana del dormitorio, súbela del todo']
    context_device: salon_satellite
    expect_changes: {cover.dormitorio: {state: open}}
  - corrections: [{words: Manolito, meant: fan.ventilador}]
    turns:
      - say: Recuérdame a las siete de la tarde recoger a Manolito de natación
        expect_schedules: [{due: '2026-06-08 19:00', phrase: [Manolito]}]
      - clock: 2026-06-08 19:00
    context_device: cocina_satellite
    expect_announcements: [{satellite: cocina_satellite, phrase: [Manolito]}]
    expect_changes: {}
  - corrections: [{words: Manolito, meant: fan.ventilador}]
    turns: [Apunta Manolito Gafotas en la lista de la compra]
    context_device: salon_satellite
    expect_items: {todo.compra: [Aceite de oliva, Leche sin lactosa, Garbanzos, Papel de cocina, Atún en lata, Manolito Gafotas]}
  - corrections: [{words: leonera, meant: juegos}]
    turns: ['¿Qué temperatura tenemos en el patio?']
    context_device: cocina_satellite
    expect_response: [33, treinta y tres]
    expect_changes: {}
  - corrections: [{words: leonera, meant: juegos}]
    turns:
      - say: En veinte minutos recuérdame que hay que ordenar la leonera
        expect_schedules: [{due: '2026-06-08 17:20', phrase: [leonera]}]
      - clock: 2026-06-08 17:20
    context_device: salon_satellite
    expect_announcements: [{satellite: salon_satellite, phrase: [leonera]}]
    expect_changes: {}
  - corrections: [{words: copa, meant: switch.brasero}]
    turns: ['Dale a la cafetera, enciéndela']
    context_device: salon_satellite
    expect_changes: {switch.cafetera: {state: 'on'}}
  - corrections: [{words: copa, meant: switch.brasero}]
    turns:
      - say: A las ocho de la tarde recuérdame que empieza la final de la Copa
        expect_schedules: [{due: '2026-06-08 20:00', phrase: [Copa]}]
      - clock: 2026-06-08 20:00
    context_device: salon_satellite
    expect_announcements: [{satellite: salon_satellite, phrase: [Copa]}]
    expect_changes: {}
