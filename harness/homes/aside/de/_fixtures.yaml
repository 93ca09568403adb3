# Model-labelled, and set aside for measuring: never train or tune on it.
# A converted farmhouse in Germany.
language: de
unit_system: metric
now: 2027-03-09 18:20+01:00
areas:
  - {id: stube, name: Wohnstube, floor: Erdgeschoss}
  - {id: kueche, name: Küche, floor: Erdgeschoss}
  - {id: diele, name: Diele, floor: Erdgeschoss}
  - {id: speise, name: Speisekammer, floor: Erdgeschoss}
  - {id: schlaf, name: Schlafzimmer, floor: Obergeschoss}
  - {id: bad, name: Badezimmer, floor: Obergeschoss}
  - {id: buero, name: Arbeitszimmer, floor: Obergeschoss}
  - {id: werk, name: Werkstatt}
  - {id: stall, name: Hühnerstall}
  - {id: hof, name: Hof}
devices:
  - {id: stube_satellite, name: Sprachassistent Wohnstube, area: stube}
  - {id: kueche_satellite, name: Sprachassistent Küche, area: kueche}
entities:
  - {id: assist_satellite.stube, device: stube_satellite}
  - {id: assist_satellite.kueche, device: kueche_satellite}
  - id: light.deckenleuchte_wohnstube
    name: Deckenleuchte Wohnstube
    area: stube
    state: 'on'
    attributes:
      supported_color_modes: [brightness]
      brightness: 220
  - id: light.stehlampe
    name: Stehlampe
    area: stube
    state: 'on'
    attributes:
      supported_color_modes: [color_temp]
      brightness: 120
      color_temp_kelvin: 4500
      min_color_temp_kelvin: 2200
      max_color_temp_kelvin: 6500
  - id: light.led_streifen_kamin
    name: LED-Streifen Kamin
    area: stube
    state: 'on'
    attributes:
      supported_color_modes: [rgb]
      brightness: 150
      rgb_color: [255, 200, 150]
  - id: light.esstischlampe
    name: Esstischlampe
    area: kueche
    state: 'on'
    attributes:
      supported_color_modes: [brightness]
      brightness: 200
  - id: light.licht_arbeitsplatte
    name: Licht Arbeitsplatte
    area: kueche
    state: 'on'
    attributes:
      supported_color_modes: [brightness]
      brightness: 255
  - id: light.dielenlicht
    name: Dielenlicht
    area: diele
    state: 'off'
    attributes:
      supported_color_modes: [brightness]
      brightness: 255
  - {id: light.licht_speisekammer, name: Licht Speisekammer, area: speise, state: 'on'}
  - id: light.deckenlampe_schlafzimmer
    name: Deckenlampe Schlafzimmer
    area: schlaf
    state: 'on'
    attributes:
      supported_color_modes: [brightness]
      brightness: 255
  - id: light.nachttischlampe
    name: Nachttischlampe
    area: schlaf
    state: 'off'
    attributes:
      supported_color_modes: [brightness]
      brightness: 90
  - {id: light.spiegelleuchte, name: Spiegelleuchte, area: bad, state: 'on'}
  - id: light.schreibtischlampe
    name: Schreibtischlampe
    area: buero
    state: 'on'
    attributes:
      supported_color_modes: [brightness]
      brightness: 200
  - {id: light.werkstattlicht, name: Werkstattlicht, area: werk, state: 'on'}
  - {id: light.stalllicht, name: Stalllicht, area: stall, state: 'off'}
  - {id: light.hofbeleuchtung, name: Hofbeleuchtung, area: hof, state: 'off'}
  - {id: switch.kaffeemaschine, name: Kaffeemaschine, area: kueche, state: 'on'}
  - {id: switch.kompressor, name: Kompressor, area: werk, state: 'on'}
  - {id: switch.trankenheizung, name: Tränkenheizung, area: stall, state: 'off'}
  - {id: switch.gefriertruhe, name: Gefriertruhe, area: speise, state: 'on'}
  - {id: fan.badlufter, name: Badlüfter, area: bad, state: 'off'}
  - id: cover.rollladen_wohnstube
    name: Rollladen Wohnstube
    area: stube
    state: open
    attributes:
      device_class: shutter
      current_position: 100
      supported_features: [cover.CoverEntityFeature.OPEN, cover.CoverEntityFeature.CLOSE, cover.CoverEntityFeature.SET_POSITION]
  - id: cover.rollladen_kuche
    name: Rollladen Küche
    area: kueche
    state: open
    attributes:
      device_class: shutter
      current_position: 100
      supported_features: [cover.CoverEntityFeature.OPEN, cover.CoverEntityFeature.CLOSE, cover.CoverEntityFeature.SET_POSITION]
  - id: cover.rollladen_schlafzimmer
    name: Rollladen Schlafzimmer
    area: schlaf
    state: open
    attributes:
      device_class: shutter
      current_position: 100
      supported_features: [cover.CoverEntityFeature.OPEN, cover.CoverEntityFeature.CLOSE, cover.CoverEntityFeature.SET_POSITION]
  - id: cover.jalousie_arbeitszimmer
    name: Jalousie Arbeitszimmer
    area: buero
    state: closed
    attributes:
      device_class: blind
      current_position: 0
      supported_features: [cover.CoverEntityFeature.OPEN, cover.CoverEntityFeature.CLOSE, cover.CoverEntityFeature.SET_POSITION]
  - id: cover.hoftor
    name: Hoftor
    area: hof
    state: open
    attributes: {device_class: gate}
  - {id: lock.haustur, name: Haustür, area: diele, state: unlocked}
  - {id: lock.werkstatttur, name: Werkstatttür, area: werk, state: locked}
  - id: climate.heizung_wohnstube
    name: Heizung Wohnstube
    area: stube
    state: heat
    attributes:
      hvac_modes: ['off', heat]
      current_temperature: 19.5
      target_temperature: 20
      supported_features: [climate.ClimateEntityFeature.TURN_ON, climate.ClimateEntityFeature.TURN_OFF]
  - id: climate.heizung_bad
    name: Heizung Bad
    area: bad
    state: heat
    attributes:
      hvac_modes: ['off', heat]
      current_temperature: 19
      target_temperature: 19
      supported_features: [climate.ClimateEntityFeature.TURN_ON, climate.ClimateEntityFeature.TURN_OFF]
  - id: climate.heizung_arbeitszimmer
    name: Heizung Arbeitszimmer
    area: buero
    state: heat
    attributes:
      hvac_modes: ['off', heat]
      current_temperature: 21
      target_temperature: 21
      supported_features: [climate.ClimateEntityFeature.TURN_ON, climate.ClimateEntityFeature.TURN_OFF]
  - id: media_player.fernseher
    name: Fernseher
    area: stube
    state: playing
    attributes:
      device_class: tv
      volume_level: 0.3
      supported_features: [media_player.MediaPlayerEntityFeature.PLAY, media_player.MediaPlayerEntityFeature.PAUSE,
        media_player.MediaPlayerEntityFeature.VOLUME_SET, media_player.MediaPlayerEntityFeature.VOLUME_STEP, media_player.MediaPlayerEntityFeature.VOLUME_MUTE,
        media_player.MediaPlayerEntityFeature.TURN_ON, media_player.MediaPlayerEntityFeature.TURN_OFF]
  - id: media_player.kuchenradio
    name: Küchenradio
    area: kueche
    state: playing
    attributes:
      device_class: speaker
      volume_level: 0.35
      supported_features: [media_player.MediaPlayerEntityFeature.PLAY, media_player.MediaPlayerEntityFeature.PAUSE,
        media_player.MediaPlayerEntityFeature.VOLUME_SET, media_player.MediaPlayerEntityFeature.VOLUME_STEP, media_player.MediaPlayerEntityFeature.VOLUME_MUTE,
        media_player.MediaPlayerEntityFeature.TURN_ON, media_player.MediaPlayerEntityFeature.TURN_OFF, media_player.MediaPlayerEntityFeature.NEXT_TRACK,
        media_player.MediaPlayerEntityFeature.PREVIOUS_TRACK]
  - id: vacuum.saugroboter
    name: Saugroboter
    area: diele
    state: docked
    attributes:
      supported_features: [vacuum.VacuumEntityFeature.START, vacuum.VacuumEntityFeature.PAUSE, vacuum.VacuumEntityFeature.STOP,
        vacuum.VacuumEntityFeature.RETURN_HOME, vacuum.VacuumEntityFeature.STATE]
  - id: sensor.aussentemperatur
    name: Außentemperatur
    area: hof
    state: 2
    attributes: {device_class: temperature, unit_of_measurement: °C}
  - id: sensor.fullstand_zisterne
    name: Füllstand Zisterne
    area: hof
    state: 64
    attributes: {unit_of_measurement: '%'}
  - id: binary_sensor.badfenster
    name: Badfenster
    area: bad
    state: 'off'
    attributes: {device_class: window}
  - id: binary_sensor.fenster_arbeitszimmer
    name: Fenster Arbeitszimmer
    area: buero
    state: 'on'
    attributes: {device_class: window}
  - {id: person.jule, name: Jule, state: home}
  - id: todo.einkaufsliste
    name: Einkaufsliste
    attributes:
      todo_items: [Quark, Hefe, Legemehl]
      supported_features: [todo.TodoListEntityFeature.CREATE_TODO_ITEM, todo.TodoListEntityFeature.UPDATE_TODO_ITEM,
        todo.TodoListEntityFeature.DELETE_TODO_ITEM]
