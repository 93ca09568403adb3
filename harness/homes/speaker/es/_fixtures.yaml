# Model-labelled. A town house in Andalusia, on a Monday afternoon in June.
# Set aside: do not read these cases to improve the agent.
language: es
now: "2026-06-08 17:00+02:00"
time_zone: Europe/Madrid
areas:
  - {id: recibidor, name: Recibidor, floor: Planta baja}
  - {id: cocina, name: Cocina, floor: Planta baja}
  - {id: salon, name: Salón, floor: Planta baja}
  - {id: dormitorio, name: Dormitorio, floor: Planta de arriba}
  - {id: juegos, name: Cuarto de juegos, floor: Planta de arriba}
  - {id: bano, name: Baño, floor: Planta de arriba}
  - {id: garaje, name: Garaje}
  - {id: patio, name: Patio}
devices:
  - {id: cocina_satellite, name: Satélite de la cocina, area: cocina}
  - {id: salon_satellite, name: Satélite del salón, area: salon}
  - {id: dormitorio_satellite, name: Satélite del dormitorio, area: dormitorio}
  - {id: juegos_satellite, name: Satélite del cuarto de juegos, area: juegos}
  - {id: rocio_phone, name: Móvil de Rocío}
  - {id: nacho_phone, name: Móvil de Nacho}
entities:
  - {id: assist_satellite.cocina, device: cocina_satellite}
  - {id: assist_satellite.salon, device: salon_satellite}
  - {id: assist_satellite.dormitorio, device: dormitorio_satellite}
  - {id: assist_satellite.juegos, device: juegos_satellite}
  - {id: device_tracker.rocio_phone, name: Móvil de Rocío, device: rocio_phone, state: home}
  - {id: notify.rocio_phone, name: Móvil de Rocío, device: rocio_phone}
  - {id: person.rocio, name: Rocío, state: home, trackers: [device_tracker.rocio_phone]}
  - {id: device_tracker.nacho_phone, name: Móvil de Nacho, device: nacho_phone, state: not_home}
  - {id: notify.nacho_phone, name: Móvil de Nacho, device: nacho_phone}
  - {id: person.nacho, name: Nacho, state: not_home, trackers: [device_tracker.nacho_phone]}
  - {id: light.recibidor, name: Luz del recibidor, area: recibidor, state: 'off'}
  - id: light.cocina
    name: Luz de la cocina
    area: cocina
    state: "on"
    attributes: {supported_color_modes: [brightness], brightness: 230}
  - id: light.salon
    name: Luz del salón
    area: salon
    state: "on"
    attributes: {supported_color_modes: [brightness], brightness: 204}
  - id: light.lampara_pie
    name: Lámpara de pie
    area: salon
    state: "off"
    attributes: {supported_color_modes: [brightness], brightness: 153}
  - id: light.mesilla
    name: Lámpara de la mesilla
    area: dormitorio
    state: "off"
    attributes: {supported_color_modes: [brightness], brightness: 128}
  - id: light.juegos
    name: Plafón
    area: juegos
    state: "on"
    attributes: {supported_color_modes: [brightness], brightness: 255}
  - {id: light.bano, name: Luz del baño, area: bano, state: 'off'}
  - {id: light.patio, name: Farol del patio, area: patio, state: 'off'}
  - {id: switch.cafetera, name: Cafetera, area: cocina, state: 'off'}
  - {id: switch.brasero, name: Brasero eléctrico, area: salon, state: 'off'}
  - id: fan.ventilador
    name: Ventilador de techo
    area: dormitorio
    state: "off"
    attributes: {supported_features: [fan.FanEntityFeature.SET_SPEED]}
  - {id: lock.principal, name: Puerta principal, area: recibidor, state: locked}
  - {id: lock.patio, name: Puerta del patio, area: patio, state: locked}
  - id: cover.garaje
    name: Puerta del garaje
    area: garaje
    state: "closed"
    attributes: {device_class: garage}
  - id: cover.dormitorio
    name: Persiana del dormitorio
    area: dormitorio
    state: "closed"
    attributes: &blind
      device_class: shutter
      supported_features:
        - cover.CoverEntityFeature.OPEN
        - cover.CoverEntityFeature.CLOSE
        - cover.CoverEntityFeature.SET_POSITION
  - id: cover.salon
    name: Persiana del salón
    area: salon
    state: "open"
    attributes: *blind
  - id: cover.cocina
    name: Persiana de la cocina
    area: cocina
    state: "open"
    attributes: *blind
  - id: climate.aire
    name: Aire acondicionado
    area: salon
    state: "cool"
    attributes:
      hvac_modes: ["off", heat, cool, auto]
      current_temperature: 26.5
      target_temperature: 25
      supported_features:
        - climate.ClimateEntityFeature.TURN_ON
        - climate.ClimateEntityFeature.TURN_OFF
  - id: sensor.juegos_temperatura
    name: Temperatura del cuarto de juegos
    area: juegos
    state: "29"
    attributes: {device_class: temperature, unit_of_measurement: °C}
  - id: sensor.patio_temperatura
    name: Temperatura del patio
    area: patio
    state: "33"
    attributes: {device_class: temperature, unit_of_measurement: °C}
  - id: sensor.lavadora
    name: Lavadora
    area: cocina
    state: "running"
    attributes: {device_class: enum, options: [running, finished]}
  - id: binary_sensor.movimiento_recibidor
    name: Movimiento del recibidor
    area: recibidor
    state: "off"
    attributes: {device_class: motion}
  - id: media_player.cocina
    name: Altavoz de la cocina
    area: cocina
    state: "idle"
    attributes: &speaker
      device_class: speaker
      volume_level: 0.3
      supported_features:
        - media_player.MediaPlayerEntityFeature.PLAY
        - media_player.MediaPlayerEntityFeature.PAUSE
        - media_player.MediaPlayerEntityFeature.STOP
        - media_player.MediaPlayerEntityFeature.VOLUME_SET
        - media_player.MediaPlayerEntityFeature.PLAY_MEDIA
        - media_player.MediaPlayerEntityFeature.SEARCH_MEDIA
        - media_player.MediaPlayerEntityFeature.GROUPING
  - id: media_player.salon
    name: Altavoz del salón
    area: salon
    state: "idle"
    attributes: *speaker
  - id: media_player.dormitorio
    name: Altavoz del dormitorio
    area: dormitorio
    state: "idle"
    attributes: *speaker
  - id: media_player.tv
    name: Tele
    area: salon
    state: "off"
    attributes:
      device_class: tv
      supported_features:
        - media_player.MediaPlayerEntityFeature.TURN_ON
        - media_player.MediaPlayerEntityFeature.TURN_OFF
        - media_player.MediaPlayerEntityFeature.PLAY
        - media_player.MediaPlayerEntityFeature.PAUSE
        - media_player.MediaPlayerEntityFeature.VOLUME_SET
  - id: weather.home
    name: Tiempo
    state: "sunny"
    attributes: {temperature: 33, native_temperature_unit: °C, humidity: 62}
    daily:  # From today: condition, high, low, chance of rain.
      - [sunny, 36, 19, 0]
      - [sunny, 38, 21, 0]
      - [partlycloudy, 34, 20, 10]
      - [lightning-rainy, 28, 18, 70]
      - [sunny, 31, 17, 0]
  - id: todo.compra
    name: Lista de la compra
    attributes:
      todo_items: [Aceite de oliva, Leche sin lactosa, Garbanzos, Papel de cocina, Atún en lata]
      supported_features:
        - todo.TodoListEntityFeature.CREATE_TODO_ITEM
        - todo.TodoListEntityFeature.UPDATE_TODO_ITEM
        - todo.TodoListEntityFeature.DELETE_TODO_ITEM
  - id: todo.tareas
    name: Tareas
    attributes:
      todo_items: [Llamar al fontanero, Renovar el DNI, Recoger el traje de la tintorería, Pagar la comunidad]
      supported_features:
        - todo.TodoListEntityFeature.CREATE_TODO_ITEM
        - todo.TodoListEntityFeature.UPDATE_TODO_ITEM
        - todo.TodoListEntityFeature.DELETE_TODO_ITEM
library:
  artists:
    Estopa:
      Estopa: [La raja de tu falda, Como Camarón, Tu calorro]
    Amaral:
      Estrella de mar: [Sin ti no soy nada, Te necesito, Moriría por vos]
    Paco de Lucía:
      Fuente y caudal: [Entre dos aguas, Aires choqueros]
  playlists: [Radio Olé, Sobremesa, Verbena]
