# Model-labelled. A detached house in France, on a Wednesday evening in March.
# Set aside: do not read these cases to improve the agent.
language: fr
now: "2026-03-04 18:30+01:00"
time_zone: Europe/Paris
areas:
  - {id: entree, name: Entrée, floor: Rez-de-chaussée}
  - {id: cuisine, name: Cuisine, floor: Rez-de-chaussée}
  - {id: salon, name: Salon, floor: Rez-de-chaussée}
  - {id: chambre, name: Chambre, floor: Étage}
  - {id: bureau, name: Bureau, floor: Étage}
  - {id: salle_de_bains, name: Salle de bains, floor: Étage}
  - {id: garage, name: Garage}
  - {id: terrasse, name: Terrasse}
devices:
  - {id: cuisine_satellite, name: Satellite de la cuisine, area: cuisine}
  - {id: salon_satellite, name: Satellite du salon, area: salon}
  - {id: chambre_satellite, name: Satellite de la chambre, area: chambre}
  - {id: bureau_satellite, name: Satellite du bureau, area: bureau}
  - {id: maelle_phone, name: Téléphone de Maëlle}
  - {id: bastien_phone, name: Téléphone de Bastien}
entities:
  - {id: assist_satellite.cuisine, device: cuisine_satellite}
  - {id: assist_satellite.salon, device: salon_satellite}
  - {id: assist_satellite.chambre, device: chambre_satellite}
  - {id: assist_satellite.bureau, device: bureau_satellite}
  - {id: device_tracker.maelle_phone, name: Téléphone de Maëlle, device: maelle_phone, state: not_home}
  - {id: notify.maelle_phone, name: Téléphone de Maëlle, device: maelle_phone}
  - {id: person.maelle, name: Maëlle, state: not_home, trackers: [device_tracker.maelle_phone]}
  - {id: device_tracker.bastien_phone, name: Téléphone de Bastien, device: bastien_phone, state: home}
  - {id: notify.bastien_phone, name: Téléphone de Bastien, device: bastien_phone}
  - {id: person.bastien, name: Bastien, state: home, trackers: [device_tracker.bastien_phone]}
  - {id: light.entree, name: Lumière de l'entrée, area: entree, state: 'off'}
  - id: light.cuisine
    name: Lumière de la cuisine
    area: cuisine
    state: "on"
    attributes: {supported_color_modes: [brightness], brightness: 230}
  - id: light.lampadaire
    name: Lampadaire
    area: salon
    state: "on"
    attributes: {supported_color_modes: [brightness], brightness: 204}
  - id: light.chevet
    name: Lampe de chevet
    area: chambre
    state: "off"
    attributes: {supported_color_modes: [brightness], brightness: 128}
  - id: light.bureau
    name: Lampe du bureau
    area: bureau
    state: "on"
    attributes: {supported_color_modes: [brightness], brightness: 255}
  - {id: light.salle_de_bains, name: Lumière de la salle de bains, area: salle_de_bains, state: 'off'}
  - {id: light.guirlande, name: Guirlande, area: terrasse, state: 'off'}
  - {id: switch.cafetiere, name: Cafetière, area: cuisine, state: 'off'}
  - {id: switch.seche_serviettes, name: Sèche-serviettes, area: salle_de_bains, state: 'off'}
  - id: fan.ventilateur
    name: Ventilateur
    area: bureau
    state: "off"
    attributes: {supported_features: [fan.FanEntityFeature.SET_SPEED]}
  - {id: lock.entree, name: Porte d'entrée, area: entree, state: locked}
  - {id: lock.service, name: Porte de service, area: cuisine, state: locked}
  - id: cover.garage
    name: Porte du garage
    area: garage
    state: "closed"
    attributes: {device_class: garage}
  - id: cover.chambre
    name: Volet de la chambre
    area: chambre
    state: "closed"
    attributes: &blind
      device_class: shutter
      supported_features:
        - cover.CoverEntityFeature.OPEN
        - cover.CoverEntityFeature.CLOSE
        - cover.CoverEntityFeature.SET_POSITION
  - id: cover.salon
    name: Volet du salon
    area: salon
    state: "open"
    attributes: *blind
  - id: climate.chauffage
    name: Chauffage
    area: salon
    state: "heat"
    attributes:
      hvac_modes: ["off", heat, cool, auto]
      current_temperature: 19.5
      target_temperature: 20
      supported_features:
        - climate.ClimateEntityFeature.TURN_ON
        - climate.ClimateEntityFeature.TURN_OFF
  - id: sensor.terrasse_temperature
    name: Température de la terrasse
    area: terrasse
    state: "8"
    attributes: {device_class: temperature, unit_of_measurement: °C}
  - id: sensor.lave_linge
    name: Lave-linge
    area: garage
    state: "running"
    attributes: {device_class: enum, options: [running, finished]}
  - id: binary_sensor.mouvement_entree
    name: Détecteur de mouvement de l'entrée
    area: entree
    state: "off"
    attributes: {device_class: motion}
  - id: media_player.salon
    name: Enceinte du salon
    area: salon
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
  - id: media_player.chambre
    name: Enceinte de la chambre
    area: chambre
    state: "idle"
    attributes: *speaker
  - id: media_player.bureau
    name: Enceinte du bureau
    area: bureau
    state: "idle"
    attributes: *speaker
  - id: media_player.tv
    name: Télé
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
    name: Météo
    state: "rainy"
    attributes: {temperature: 8, native_temperature_unit: °C, humidity: 62}
    daily:  # From today: condition, high, low, chance of rain.
      - [rainy, 13, 4, 75]
      - [cloudy, 11, 5, 30]
      - [sunny, 15, 3, 0]
      - [windy, 12, 6, 20]
      - [rainy, 10, 6, 90]
  - id: todo.courses
    name: Liste de courses
    attributes:
      todo_items: [Beurre demi-sel, Café moulu, Liquide vaisselle, Poireaux, Yaourts nature]
      supported_features:
        - todo.TodoListEntityFeature.CREATE_TODO_ITEM
        - todo.TodoListEntityFeature.UPDATE_TODO_ITEM
        - todo.TodoListEntityFeature.DELETE_TODO_ITEM
  - id: todo.a_faire
    name: À faire
    attributes:
      todo_items: [Prendre rendez-vous chez le dentiste, Payer la cantine, Tailler la haie, Rendre la perceuse à Gilles]
      supported_features:
        - todo.TodoListEntityFeature.CREATE_TODO_ITEM
        - todo.TodoListEntityFeature.UPDATE_TODO_ITEM
        - todo.TodoListEntityFeature.DELETE_TODO_ITEM
library:
  artists:
    Stromae:
      Racine carrée: [Papaoutai, Formidable, Tous les mêmes]
    Clara Luciani:
      Sainte-Victoire: [La grenade, Drôle d'époque]
    Alain Souchon:
      C'est déjà ça: [Foule sentimentale, L'amour à la machine]
  playlists: [Radio Nova, Apéro, Dimanche matin]
