# Model-labelled, and set aside for measuring: never train or tune on it.
# A village house with a patio and a pool in Andalusia.
language: es
unit_system: metric
now: 2027-08-04 20:15+02:00
areas:
  - {id: salon, name: Salón, floor: Planta baja}
  - {id: cocina, name: Cocina, floor: Planta baja}
  - {id: zaguan, name: Recibidor, floor: Planta baja}
  - {id: garaje, name: Garaje, floor: Planta baja}
  - {id: dorm, name: Dormitorio principal, floor: Planta alta}
  - {id: lucia, name: Cuarto de Lucía, floor: Planta alta}
  - {id: bano, name: Baño, floor: Planta alta}
  - {id: esc, name: Escalera, floor: Planta alta}
  - {id: patio, name: Patio}
  - {id: azotea, name: Azotea}
devices:
  - {id: salon_satellite, name: Asistente del salón, area: salon}
  - {id: dorm_satellite, name: Asistente del dormitorio, area: dorm}
entities:
  - {id: assist_satellite.salon, device: salon_satellite}
  - {id: assist_satellite.dorm, device: dorm_satellite}
  - id: light.luz_de_techo_del_salon
    name: Luz de techo del salón
    area: salon
    state: 'on'
    attributes:
      supported_color_modes: [brightness]
      brightness: 230
  - id: light.lampara_de_pie
    name: Lámpara de pie
    area: salon
    state: 'on'
    attributes:
      supported_color_modes: [color_temp]
      brightness: 150
      color_temp_kelvin: 4500
      min_color_temp_kelvin: 2200
      max_color_temp_kelvin: 6500
  - id: light.tira_led_del_mueble
    name: Tira LED del mueble
    area: salon
    state: 'on'
    attributes:
      supported_color_modes: [rgb]
      brightness: 170
      rgb_color: [255, 200, 150]
  - id: light.focos_de_la_cocina
    name: Focos de la cocina
    area: cocina
    state: 'on'
    attributes:
      supported_color_modes: [brightness]
      brightness: 255
  - {id: light.luz_del_recibidor, name: Luz del recibidor, area: zaguan, state: 'off'}
  - {id: light.fluorescente_del_garaje, name: Fluorescente del garaje, area: garaje, state: 'on'}
  - id: light.plafon_del_dormitorio
    name: Plafón del dormitorio
    area: dorm
    state: 'on'
    attributes:
      supported_color_modes: [brightness]
      brightness: 200
  - id: light.lampara_de_la_mesita
    name: Lámpara de la mesita
    area: dorm
    state: 'off'
    attributes:
      supported_color_modes: [brightness]
      brightness: 100
  - id: light.flexo_de_lucia
    name: Flexo de Lucía
    area: lucia
    state: 'on'
    attributes:
      supported_color_modes: [brightness]
      brightness: 180
  - {id: light.luz_del_bano, name: Luz del baño, area: bano, state: 'on'}
  - {id: light.luz_de_la_escalera, name: Luz de la escalera, area: esc, state: 'off'}
  - id: light.faroles_del_patio
    name: Faroles del patio
    area: patio
    state: 'off'
    attributes:
      supported_color_modes: [brightness]
      brightness: 255
  - id: light.foco_de_la_piscina
    name: Foco de la piscina
    area: patio
    state: 'off'
    attributes:
      supported_color_modes: [rgb]
      brightness: 255
      rgb_color: [255, 200, 150]
  - {id: light.luz_de_la_azotea, name: Luz de la azotea, area: azotea, state: 'off'}
  - {id: switch.depuradora, name: Depuradora, area: patio, state: 'on'}
  - {id: switch.riego_de_las_macetas, name: Riego de las macetas, area: patio, state: 'off'}
  - {id: switch.termo_electrico, name: Termo eléctrico, area: bano, state: 'off'}
  - {id: switch.antimosquitos, name: Antimosquitos, area: dorm, state: 'off'}
  - id: fan.ventilador_del_dormitorio
    name: Ventilador del dormitorio
    area: dorm
    state: 'off'
    attributes:
      supported_features: [fan.FanEntityFeature.SET_SPEED]
  - id: fan.ventilador_del_salon
    name: Ventilador del salón
    area: salon
    state: 'on'
    attributes:
      percentage: 50
      supported_features: [fan.FanEntityFeature.SET_SPEED]
  - id: cover.persiana_del_salon
    name: Persiana del salón
    area: salon
    state: closed
    attributes:
      device_class: shutter
      current_position: 0
      supported_features: [cover.CoverEntityFeature.OPEN, cover.CoverEntityFeature.CLOSE, cover.CoverEntityFeature.SET_POSITION]
  - id: cover.persiana_del_dormitorio
    name: Persiana del dormitorio
    area: dorm
    state: open
    attributes:
      device_class: shutter
      current_position: 100
      supported_features: [cover.CoverEntityFeature.OPEN, cover.CoverEntityFeature.CLOSE, cover.CoverEntityFeature.SET_POSITION]
  - id: cover.persiana_de_lucia
    name: Persiana de Lucía
    area: lucia
    state: open
    attributes:
      device_class: shutter
      current_position: 100
      supported_features: [cover.CoverEntityFeature.OPEN, cover.CoverEntityFeature.CLOSE, cover.CoverEntityFeature.SET_POSITION]
  - id: cover.toldo
    name: Toldo
    area: patio
    state: open
    attributes:
      device_class: awning
      current_position: 100
      supported_features: [cover.CoverEntityFeature.OPEN, cover.CoverEntityFeature.CLOSE, cover.CoverEntityFeature.SET_POSITION]
  - id: cover.puerta_del_garaje
    name: Puerta del garaje
    area: garaje
    state: closed
    attributes: {device_class: garage}
  - {id: lock.puerta_de_la_calle, name: Puerta de la calle, area: zaguan, state: unlocked}
  - id: climate.aire_acondicionado_del_salon
    name: Aire acondicionado del salón
    area: salon
    state: cool
    attributes:
      hvac_modes: ['off', cool, heat, dry]
      current_temperature: 27
      target_temperature: 25
      supported_features: [climate.ClimateEntityFeature.TURN_ON, climate.ClimateEntityFeature.TURN_OFF]
  - id: climate.aire_acondicionado_del_dormitorio
    name: Aire acondicionado del dormitorio
    area: dorm
    state: 'off'
    attributes:
      hvac_modes: ['off', cool, heat, dry]
      current_temperature: 30
      target_temperature: 24
      supported_features: [climate.ClimateEntityFeature.TURN_ON, climate.ClimateEntityFeature.TURN_OFF]
  - id: media_player.televisor
    name: Televisor
    area: salon
    state: playing
    attributes:
      device_class: tv
      volume_level: 0.35
      supported_features: [media_player.MediaPlayerEntityFeature.PLAY, media_player.MediaPlayerEntityFeature.PAUSE,
        media_player.MediaPlayerEntityFeature.VOLUME_SET, media_player.MediaPlayerEntityFeature.VOLUME_STEP, media_player.MediaPlayerEntityFeature.VOLUME_MUTE,
        media_player.MediaPlayerEntityFeature.TURN_ON, media_player.MediaPlayerEntityFeature.TURN_OFF]
  - id: media_player.altavoz_del_patio
    name: Altavoz del patio
    area: patio
    state: playing
    attributes:
      device_class: speaker
      volume_level: 0.5
      supported_features: [media_player.MediaPlayerEntityFeature.PLAY, media_player.MediaPlayerEntityFeature.PAUSE,
        media_player.MediaPlayerEntityFeature.VOLUME_SET, media_player.MediaPlayerEntityFeature.VOLUME_STEP, media_player.MediaPlayerEntityFeature.VOLUME_MUTE,
        media_player.MediaPlayerEntityFeature.TURN_ON, media_player.MediaPlayerEntityFeature.TURN_OFF, media_player.MediaPlayerEntityFeature.NEXT_TRACK,
        media_player.MediaPlayerEntityFeature.PREVIOUS_TRACK]
  - id: vacuum.robot_aspirador
    name: Robot aspirador
    area: cocina
    state: docked
    attributes:
      supported_features: [vacuum.VacuumEntityFeature.START, vacuum.VacuumEntityFeature.PAUSE, vacuum.VacuumEntityFeature.STOP,
        vacuum.VacuumEntityFeature.RETURN_HOME, vacuum.VacuumEntityFeature.STATE]
  - id: sensor.temperatura_exterior
    name: Temperatura exterior
    area: azotea
    state: 36
    attributes: {device_class: temperature, unit_of_measurement: °C}
  - id: sensor.temperatura_de_la_piscina
    name: Temperatura de la piscina
    area: patio
    state: 28
    attributes: {device_class: temperature, unit_of_measurement: °C}
  - id: binary_sensor.ventana_de_la_cocina
    name: Ventana de la cocina
    area: cocina
    state: 'off'
    attributes: {device_class: window}
  - {id: person.rafa, name: Rafa, state: not_home}
  - id: todo.lista_de_la_compra
    name: Lista de la compra
    attributes:
      todo_items: [Tomates, Hielo, Aceitunas]
      supported_features: [todo.TodoListEntityFeature.CREATE_TODO_ITEM, todo.TodoListEntityFeature.UPDATE_TODO_ITEM,
        todo.TodoListEntityFeature.DELETE_TODO_ITEM]
