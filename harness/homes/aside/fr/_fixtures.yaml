# Model-labelled, and set aside for measuring: never train or tune on it.
# A flat in an old building in Lyon.
language: fr
unit_system: metric
now: 2027-10-14 19:00+02:00
areas:
  - {id: salon, name: Salon}
  - {id: sam, name: Salle à manger}
  - {id: cuisine, name: Cuisine}
  - {id: entree, name: Entrée}
  - {id: couloir, name: Couloir}
  - {id: chambre, name: Chambre des parents}
  - {id: leo, name: Chambre de Léo}
  - {id: sdb, name: Salle de bains}
  - {id: bureau, name: Bureau}
  - {id: balcon, name: Balcon}
devices:
  - {id: salon_satellite, name: Assistant du salon, area: salon}
  - {id: cuisine_satellite, name: Assistant de la cuisine, area: cuisine}
entities:
  - {id: assist_satellite.salon, device: salon_satellite}
  - {id: assist_satellite.cuisine, device: cuisine_satellite}
  - id: light.plafonnier_du_salon
    name: Plafonnier du salon
    area: salon
    state: 'on'
    attributes:
      supported_color_modes: [brightness]
      brightness: 230
  - id: light.lampadaire
    name: Lampadaire
    area: salon
    state: 'on'
    attributes:
      supported_color_modes: [color_temp]
      brightness: 130
      color_temp_kelvin: 4500
      min_color_temp_kelvin: 2200
      max_color_temp_kelvin: 6500
  - id: light.ruban_led_bibliotheque
    name: Ruban LED bibliothèque
    area: salon
    state: 'on'
    attributes:
      supported_color_modes: [rgb]
      brightness: 160
      rgb_color: [255, 200, 150]
  - id: light.lustre
    name: Lustre
    area: sam
    state: 'on'
    attributes:
      supported_color_modes: [brightness]
      brightness: 255
  - id: light.spots_cuisine
    name: Spots cuisine
    area: cuisine
    state: 'on'
    attributes:
      supported_color_modes: [brightness]
      brightness: 200
  - {id: light.eclairage_plan_de_travail, name: Éclairage plan de travail, area: cuisine, state: 'on'}
  - {id: light.applique_de_lentree, name: Applique de l'entrée, area: entree, state: 'off'}
  - {id: light.lumiere_du_couloir, name: Lumière du couloir, area: couloir, state: 'on'}
  - id: light.lampe_de_chevet
    name: Lampe de chevet
    area: chambre
    state: 'off'
    attributes:
      supported_color_modes: [brightness]
      brightness: 110
  - id: light.suspension_chambre
    name: Suspension chambre
    area: chambre
    state: 'off'
    attributes:
      supported_color_modes: [brightness]
      brightness: 255
  - id: light.veilleuse_de_leo
    name: Veilleuse de Léo
    area: leo
    state: 'off'
    attributes:
      supported_color_modes: [rgb]
      brightness: 50
      rgb_color: [255, 200, 150]
  - {id: light.lumiere_salle_de_bains, name: Lumière salle de bains, area: sdb, state: 'on'}
  - id: light.lampe_de_bureau
    name: Lampe de bureau
    area: bureau
    state: 'on'
    attributes:
      supported_color_modes: [brightness]
      brightness: 180
  - {id: light.guirlande_du_balcon, name: Guirlande du balcon, area: balcon, state: 'off'}
  - {id: switch.cafetiere, name: Cafetière, area: cuisine, state: 'off'}
  - {id: switch.seche_serviettes, name: Sèche-serviettes, area: sdb, state: 'off'}
  - {id: switch.imprimante, name: Imprimante, area: bureau, state: 'on'}
  - {id: switch.pompe_de_laquarium, name: Pompe de l'aquarium, area: salon, state: 'on'}
  - id: fan.ventilateur_du_bureau
    name: Ventilateur du bureau
    area: bureau
    state: 'on'
    attributes:
      percentage: 40
      supported_features: [fan.FanEntityFeature.SET_SPEED]
  - id: cover.volet_du_salon
    name: Volet du salon
    area: salon
    state: open
    attributes:
      device_class: shutter
      current_position: 100
      supported_features: [cover.CoverEntityFeature.OPEN, cover.CoverEntityFeature.CLOSE, cover.CoverEntityFeature.SET_POSITION]
  - id: cover.volet_chambre_des_parents
    name: Volet chambre des parents
    area: chambre
    state: open
    attributes:
      device_class: shutter
      current_position: 100
      supported_features: [cover.CoverEntityFeature.OPEN, cover.CoverEntityFeature.CLOSE, cover.CoverEntityFeature.SET_POSITION]
  - id: cover.volet_de_leo
    name: Volet de Léo
    area: leo
    state: open
    attributes:
      device_class: shutter
      current_position: 100
      supported_features: [cover.CoverEntityFeature.OPEN, cover.CoverEntityFeature.CLOSE, cover.CoverEntityFeature.SET_POSITION]
  - id: cover.store_de_la_cuisine
    name: Store de la cuisine
    area: cuisine
    state: closed
    attributes:
      device_class: blind
      current_position: 0
      supported_features: [cover.CoverEntityFeature.OPEN, cover.CoverEntityFeature.CLOSE, cover.CoverEntityFeature.SET_POSITION]
  - {id: lock.porte_dentree, name: Porte d'entrée, area: entree, state: unlocked}
  - id: climate.radiateur_du_salon
    name: Radiateur du salon
    area: salon
    state: heat
    attributes:
      hvac_modes: ['off', heat]
      current_temperature: 18.5
      target_temperature: 19
      supported_features: [climate.ClimateEntityFeature.TURN_ON, climate.ClimateEntityFeature.TURN_OFF]
  - id: climate.radiateur_de_leo
    name: Radiateur de Léo
    area: leo
    state: heat
    attributes:
      hvac_modes: ['off', heat]
      current_temperature: 18
      target_temperature: 18
      supported_features: [climate.ClimateEntityFeature.TURN_ON, climate.ClimateEntityFeature.TURN_OFF]
  - id: climate.radiateur_du_bureau
    name: Radiateur du bureau
    area: bureau
    state: heat
    attributes:
      hvac_modes: ['off', heat]
      current_temperature: 20
      target_temperature: 20
      supported_features: [climate.ClimateEntityFeature.TURN_ON, climate.ClimateEntityFeature.TURN_OFF]
  - id: media_player.televiseur
    name: Téléviseur
    area: salon
    state: playing
    attributes:
      device_class: tv
      volume_level: 0.3
      supported_features: [media_player.MediaPlayerEntityFeature.PLAY, media_player.MediaPlayerEntityFeature.PAUSE,
        media_player.MediaPlayerEntityFeature.VOLUME_SET, media_player.MediaPlayerEntityFeature.VOLUME_STEP, media_player.MediaPlayerEntityFeature.VOLUME_MUTE,
        media_player.MediaPlayerEntityFeature.TURN_ON, media_player.MediaPlayerEntityFeature.TURN_OFF]
  - id: media_player.enceinte_de_la_cuisine
    name: Enceinte de la cuisine
    area: cuisine
    state: playing
    attributes:
      device_class: speaker
      volume_level: 0.4
      supported_features: [media_player.MediaPlayerEntityFeature.PLAY, media_player.MediaPlayerEntityFeature.PAUSE,
        media_player.MediaPlayerEntityFeature.VOLUME_SET, media_player.MediaPlayerEntityFeature.VOLUME_STEP, media_player.MediaPlayerEntityFeature.VOLUME_MUTE,
        media_player.MediaPlayerEntityFeature.TURN_ON, media_player.MediaPlayerEntityFeature.TURN_OFF, media_player.MediaPlayerEntityFeature.NEXT_TRACK,
        media_player.MediaPlayerEntityFeature.PREVIOUS_TRACK]
  - id: vacuum.aspirateur_robot
    name: Aspirateur robot
    area: couloir
    state: docked
    attributes:
      supported_features: [vacuum.VacuumEntityFeature.START, vacuum.VacuumEntityFeature.PAUSE, vacuum.VacuumEntityFeature.STOP,
        vacuum.VacuumEntityFeature.RETURN_HOME, vacuum.VacuumEntityFeature.STATE]
  - id: sensor.temperature_exterieure
    name: Température extérieure
    area: balcon
    state: 11
    attributes: {device_class: temperature, unit_of_measurement: °C}
  - id: sensor.humidite_salle_de_bains
    name: Humidité salle de bains
    area: sdb
    state: 72
    attributes: {device_class: humidity, unit_of_measurement: '%'}
  - id: binary_sensor.fenetre_du_bureau
    name: Fenêtre du bureau
    area: bureau
    state: 'on'
    attributes: {device_class: window}
  - id: binary_sensor.lave_linge
    name: Lave-linge
    area: sdb
    state: 'off'
    attributes: {device_class: running}
  - {id: person.ines, name: Inès, state: not_home}
  - id: todo.liste_de_courses
    name: Liste de courses
    attributes:
      todo_items: [Beurre, Poireaux, Lessive]
      supported_features: [todo.TodoListEntityFeature.CREATE_TODO_ITEM, todo.TodoListEntityFeature.UPDATE_TODO_ITEM,
        todo.TodoListEntityFeature.DELETE_TODO_ITEM]
