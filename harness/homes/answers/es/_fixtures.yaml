# The cases are model-written and model-labelled. They are for measuring: never train or tune on them.
# A duplex flat in Spain. It is Friday 12 June, 13:50.
# What is unavailable here is so in each test's `setup` too, since only that state holds once loaded.
language: es
now: "2026-06-12 13:50+02:00"
areas:
  - {id: salon, name: Salón, floor: Planta baja}
  - {id: cocina, name: Cocina, floor: Planta baja}
  - {id: recibidor, name: Recibidor, floor: Planta baja}
  - {id: terraza, name: Terraza, floor: Planta baja}
  - {id: dormitorio, name: Dormitorio, floor: Planta de arriba}
  - {id: despacho, name: Despacho, floor: Planta de arriba}
  - {id: bano, name: Baño, floor: Planta de arriba}
  - {id: trastero, name: Trastero}
devices:
  - {id: cocina_satellite, name: Satélite Cocina, area: cocina}
  - {id: dormitorio_satellite, name: Satélite Dormitorio, area: dormitorio}
entities:
  - {id: assist_satellite.cocina, device: cocina_satellite}
  - {id: assist_satellite.dormitorio, device: dormitorio_satellite}
  - id: light.salon
    name: Lámpara del salón
    area: salon
    state: "off"
    attributes: {supported_color_modes: [brightness], brightness: 200}
  - {id: light.cocina, name: Fluorescente de la cocina, area: cocina, state: "on"}
  - {id: light.recibidor, name: Aplique del recibidor, area: recibidor, state: "off"}
  - id: light.flexo
    name: Flexo
    area: despacho
    state: "on"
    attributes: {supported_color_modes: [brightness], brightness: 178}
  - {id: light.mesilla_i, name: Lámpara mesilla izquierda, area: dormitorio, state: "off"}
  - {id: light.mesilla_d, name: Lámpara mesilla derecha, area: dormitorio, state: "on"}
  - {id: light.bano, name: Luz del baño, area: bano, state: "on"}
  - {id: light.farol, name: Farol de la terraza, area: terraza, state: unavailable}
  - {id: switch.termo, name: Termo eléctrico, area: bano, state: "off"}
  - {id: lock.puerta, name: Puerta de casa, area: recibidor, state: locked}
  - {id: lock.trastero, name: Cerradura del trastero, area: trastero, state: unavailable}
  - id: binary_sensor.v_salon
    name: Ventana del salón
    area: salon
    state: "off"
    attributes: {device_class: window}
  - id: binary_sensor.v_cocina
    name: Ventana de la cocina
    area: cocina
    state: "off"
    attributes: {device_class: window}
  - id: binary_sensor.v_despacho
    name: Ventana del despacho
    area: despacho
    state: "on"
    attributes: {device_class: window}
  - id: binary_sensor.v_dormitorio
    name: Ventana del dormitorio
    area: dormitorio
    state: "off"
    attributes: {device_class: window}
  - id: cover.toldo
    name: Toldo
    area: terraza
    state: open
    attributes:
      device_class: awning
      current_position: 80
      supported_features:
        - cover.CoverEntityFeature.OPEN
        - cover.CoverEntityFeature.CLOSE
        - cover.CoverEntityFeature.SET_POSITION
  - id: climate.aire
    name: Aire acondicionado
    area: salon
    state: cool
    attributes:
      hvac_modes: ["off", cool, heat]
      current_temperature: 26.5
      target_temperature: 24
      supported_features: [climate.ClimateEntityFeature.TURN_ON, climate.ClimateEntityFeature.TURN_OFF]
  - id: fan.ventilador
    name: Ventilador del dormitorio
    area: dormitorio
    state: "on"
    attributes: {percentage: 40, supported_features: [fan.FanEntityFeature.SET_SPEED]}
  - id: sensor.t_dormitorio
    name: Temperatura del dormitorio
    area: dormitorio
    state: 25
    attributes: {device_class: temperature, unit_of_measurement: "°C"}
  - id: sensor.t_despacho
    name: Temperatura del despacho
    area: despacho
    state: 28.5
    attributes: {device_class: temperature, unit_of_measurement: "°C"}
  - id: sensor.t_terraza
    name: Temperatura de la terraza
    area: terraza
    state: 34
    attributes: {device_class: temperature, unit_of_measurement: "°C"}
    history:
      - [-2, "16:00", 39]
      - [-2, "23:00", 24]
      - [-1, "06:00", 17.5]
      - [-1, "16:00", 36.5]
      - [-1, "23:00", 25]
      - [0, "06:00", 19]
      - [0, "13:00", 34]
  - id: sensor.b_mando
    name: Batería del mando del toldo
    area: terraza
    state: 57
    attributes: {device_class: battery, unit_of_measurement: "%"}
  - id: sensor.b_humo
    name: Batería del detector de humo
    area: cocina
    state: 93
    attributes: {device_class: battery, unit_of_measurement: "%"}
  - id: media_player.tele
    name: Televisor
    area: salon
    state: playing
    attributes:
      device_class: tv
      volume_level: 0.3
      media_title: Volcanes del Atlántico
      supported_features:
        - media_player.MediaPlayerEntityFeature.PLAY
        - media_player.MediaPlayerEntityFeature.PAUSE
        - media_player.MediaPlayerEntityFeature.VOLUME_SET
        - media_player.MediaPlayerEntityFeature.VOLUME_STEP
        - media_player.MediaPlayerEntityFeature.VOLUME_MUTE
        - media_player.MediaPlayerEntityFeature.TURN_ON
        - media_player.MediaPlayerEntityFeature.TURN_OFF
  - {id: person.lucia, name: Lucía, state: home}
  - {id: person.pablo, name: Pablo, state: not_home}
  - {id: person.abuelo, name: Abuelo, state: not_home}
  - id: weather.tiempo
    name: El tiempo
    state: sunny
    attributes: {temperature: 34, native_temperature_unit: "°C"}
    daily: [[sunny, 35, 19, 0], [sunny, 38, 22, 0], [lightning-rainy, 29, 18, 80], [cloudy, 27, 16, 10]]
    hourly:
      - [0, "00:00", sunny, 34, 0]
      - [0, "22:00", clear-night, 25, 0]
      - [1, "05:00", clear-night, 22, 0]
      - [1, "12:00", sunny, 38, 0]
      - [2, "00:00", lightning-rainy, 20, 80]
  - id: calendar.agenda
    name: Agenda
    attributes:
      events:
        - {summary: Clase de pilates, start: "2026-06-12 19:00", end: "2026-06-12 20:00"}
        - {summary: Veterinario, start: "2026-06-17 11:30", end: "2026-06-17 12:00"}
        - {summary: Revisión del gas, start: "2026-06-25 09:00", end: "2026-06-25 10:00"}
  - id: todo.compra
    name: Lista de la compra
    attributes:
      todo_items: [Garbanzos, Pimentón, Lejía]
      supported_features:
        - todo.TodoListEntityFeature.CREATE_TODO_ITEM
        - todo.TodoListEntityFeature.UPDATE_TODO_ITEM
        - todo.TodoListEntityFeature.DELETE_TODO_ITEM
