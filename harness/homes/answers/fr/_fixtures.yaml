# The cases are model-written and model-labelled. They are for measuring: never train or tune on them.
# A farmhouse in France. It is Thursday 3 December, 08:15.
# What is unavailable here is so in each test's `setup` too, since only that state holds once loaded.
language: fr
now: "2026-12-03 08:15+01:00"
areas:
  - {id: sejour, name: Séjour, floor: Rez-de-chaussée}
  - {id: cuisine, name: Cuisine, floor: Rez-de-chaussée}
  - {id: entree, name: Entrée, floor: Rez-de-chaussée}
  - {id: cellier, name: Cellier, floor: Rez-de-chaussée}
  - {id: parents, name: Chambre des parents, floor: Étage}
  - {id: leo, name: Chambre de Léo, floor: Étage}
  - {id: lea, name: Chambre de Léa, floor: Étage}
  - {id: bain, name: Salle de bain, floor: Étage}
  - {id: garage, name: Garage}
  - {id: jardin, name: Jardin}
devices:
  - {id: cuisine_satellite, name: Satellite Cuisine, area: cuisine}
  - {id: parents_satellite, name: Satellite Chambre des parents, area: parents}
entities:
  - {id: assist_satellite.cuisine, device: cuisine_satellite}
  - {id: assist_satellite.parents, device: parents_satellite}
  - id: light.lampadaire
    name: Lampadaire
    area: sejour
    state: "off"
    attributes: {supported_color_modes: [brightness], brightness: 128}
  - {id: light.cuisine, name: Suspension cuisine, area: cuisine, state: "off"}
  - {id: light.cellier, name: Lumière du cellier, area: cellier, state: "on"}
  - {id: light.leo, name: Veilleuse de Léo, area: leo, state: "off"}
  - {id: light.lea, name: Veilleuse de Léa, area: lea, state: "off"}
  - {id: light.entree, name: Plafonnier entrée, area: entree, state: "off"}
  - {id: switch.seche, name: Sèche-serviettes, area: bain, state: "on"}
  - {id: switch.fer, name: Fer à repasser, area: cellier, state: unavailable}
  - {id: switch.cafetiere, name: Cafetière, area: cuisine, state: "off"}
  - {id: lock.serrure, name: Porte d'entrée, area: entree, state: locked}
  - id: cover.garage
    name: Porte de garage
    area: garage
    state: closed
    attributes: {device_class: garage}
    history:
      - [-2, "19:00", closed]
      - [-1, "18:30", open]
      - [-1, "18:33", closed]
      - [0, "07:41", open]
      - [0, "07:44", closed]
  - id: binary_sensor.f_leo
    name: Fenêtre chambre Léo
    area: leo
    state: "off"
    attributes: {device_class: window}
  - id: binary_sensor.f_lea
    name: Fenêtre chambre Léa
    area: lea
    state: "off"
    attributes: {device_class: window}
  - id: binary_sensor.f_cuisine
    name: Fenêtre cuisine
    area: cuisine
    state: "off"
    attributes: {device_class: window}
  - id: cover.v_sejour
    name: Volet séjour
    area: sejour
    state: open
    attributes:
      device_class: shutter
      current_position: 100
      supported_features:
        - cover.CoverEntityFeature.OPEN
        - cover.CoverEntityFeature.CLOSE
        - cover.CoverEntityFeature.SET_POSITION
  - id: cover.v_cuisine
    name: Volet cuisine
    area: cuisine
    state: open
    attributes:
      device_class: shutter
      current_position: 100
      supported_features:
        - cover.CoverEntityFeature.OPEN
        - cover.CoverEntityFeature.CLOSE
        - cover.CoverEntityFeature.SET_POSITION
  - id: cover.v_parents
    name: Volet parents
    area: parents
    state: closed
    attributes:
      device_class: shutter
      current_position: 0
      supported_features:
        - cover.CoverEntityFeature.OPEN
        - cover.CoverEntityFeature.CLOSE
        - cover.CoverEntityFeature.SET_POSITION
  - id: cover.v_bain
    name: Volet salle de bain
    area: bain
    state: closed
    attributes:
      device_class: shutter
      current_position: 0
      supported_features:
        - cover.CoverEntityFeature.OPEN
        - cover.CoverEntityFeature.CLOSE
        - cover.CoverEntityFeature.SET_POSITION
  - id: climate.thermostat
    name: Thermostat
    area: sejour
    state: heat
    attributes:
      hvac_modes: ["off", heat]
      current_temperature: 18
      target_temperature: 19.5
      supported_features: [climate.ClimateEntityFeature.TURN_ON, climate.ClimateEntityFeature.TURN_OFF]
  - id: sensor.t_leo
    name: Température chambre Léo
    area: leo
    state: 17.2
    attributes: {device_class: temperature, unit_of_measurement: "°C"}
  - id: sensor.t_lea
    name: Température chambre Léa
    area: lea
    state: 19.1
    attributes: {device_class: temperature, unit_of_measurement: "°C"}
  - id: sensor.h_bain
    name: Humidité salle de bain
    area: bain
    state: 81
    attributes: {device_class: humidity, unit_of_measurement: "%"}
  - id: sensor.h_cellier
    name: Humidité cellier
    area: cellier
    state: 66
    attributes: {device_class: humidity, unit_of_measurement: "%"}
  - id: sensor.h_sejour
    name: Humidité séjour
    area: sejour
    state: 47
    attributes: {device_class: humidity, unit_of_measurement: "%"}
  - id: sensor.b_portail
    name: Pile télécommande portail
    state: 9
    attributes: {device_class: battery, unit_of_measurement: "%"}
  - id: sensor.b_fumee
    name: Pile détecteur de fumée
    area: entree
    state: 12
    attributes: {device_class: battery, unit_of_measurement: "%"}
  - id: sensor.b_sonnette
    name: Pile sonnette
    area: entree
    state: 88
    attributes: {device_class: battery, unit_of_measurement: "%"}
  - id: media_player.enceinte
    name: Enceinte du séjour
    area: sejour
    state: playing
    attributes:
      device_class: speaker
      volume_level: 0.3
      media_title: Matin de givre
      media_artist: Les Hirondelles Bleues
      supported_features:
        - media_player.MediaPlayerEntityFeature.PLAY
        - media_player.MediaPlayerEntityFeature.PAUSE
        - media_player.MediaPlayerEntityFeature.VOLUME_SET
        - media_player.MediaPlayerEntityFeature.VOLUME_STEP
        - media_player.MediaPlayerEntityFeature.VOLUME_MUTE
        - media_player.MediaPlayerEntityFeature.NEXT_TRACK
        - media_player.MediaPlayerEntityFeature.PREVIOUS_TRACK
  - {id: person.maman, name: Maman, state: home}
  - {id: person.papa, name: Papa, state: not_home}
  - {id: person.mamie, name: Mamie, state: home}
  - id: weather.meteo
    name: Météo
    state: fog
    attributes: {temperature: 2, native_temperature_unit: "°C"}
    daily: [[fog, 6, 1, 10], [snowy, 1, -3, 85], [sunny, 4, -5, 0], [rainy, 9, 3, 80]]
    hourly:
      - [0, "00:00", fog, 2, 10]
      - [0, "13:00", cloudy, 6, 10]
      - [0, "18:00", cloudy, 3, 10]
      - [1, "02:00", snowy, -3, 85]
      - [1, "12:00", snowy, 1, 85]
      - [2, "00:00", clear-night, -5, 0]
  - id: calendar.agenda
    name: Agenda familial
    attributes:
      events:
        - {summary: Livraison de bois, start: "2026-12-03 14:30", end: "2026-12-03 15:00"}
        - {summary: Marché de Noël, start: "2026-12-05 10:00", end: "2026-12-05 13:00"}
        - {summary: Pédiatre, start: "2026-12-09 16:45", end: "2026-12-09 17:15"}
  - id: todo.courses
    name: Courses
    attributes:
      todo_items: [Poireaux, Comté, {summary: Farine, status: completed}, Lessive]
      supported_features:
        - todo.TodoListEntityFeature.CREATE_TODO_ITEM
        - todo.TodoListEntityFeature.UPDATE_TODO_ITEM
        - todo.TodoListEntityFeature.DELETE_TODO_ITEM
