# Model-labelled, and set aside for measuring: never train or tune on it.
# A wooden house by a lake in Sweden, with a sauna and a guest cabin.
language: sv
unit_system: metric
now: 2027-02-12 16:30+01:00
areas:
  - {id: vard, name: Vardagsrum, floor: Nedervåning}
  - {id: kok, name: Kök, floor: Nedervåning}
  - {id: hall, name: Hall, floor: Nedervåning}
  - {id: tvatt, name: Tvättstuga, floor: Nedervåning}
  - {id: sov, name: Sovrum, floor: Övervåning}
  - {id: ebba, name: Ebbas rum, floor: Övervåning}
  - {id: bad, name: Badrum, floor: Övervåning}
  - {id: bastu, name: Bastu}
  - {id: gast, name: Gäststuga}
  - {id: garage, name: Garage}
  - {id: ute, name: Trädgård}
devices:
  - {id: vard_satellite, name: Röstassistent vardagsrum, area: vard}
  - {id: kok_satellite, name: Röstassistent kök, area: kok}
entities:
  - {id: assist_satellite.vard, device: vard_satellite}
  - {id: assist_satellite.kok, device: kok_satellite}
  - id: light.taklampa_vardagsrum
    name: Taklampa vardagsrum
    area: vard
    state: 'on'
    attributes:
      supported_color_modes: [brightness]
      brightness: 220
  - id: light.fonsterlampor
    name: Fönsterlampor
    area: vard
    state: 'on'
    attributes:
      supported_color_modes: [brightness]
      brightness: 130
  - id: light.laslampa
    name: Läslampa
    area: vard
    state: 'on'
    attributes:
      supported_color_modes: [color_temp]
      brightness: 120
      color_temp_kelvin: 4500
      min_color_temp_kelvin: 2200
      max_color_temp_kelvin: 6500
  - id: light.koksbordslampa
    name: Köksbordslampa
    area: kok
    state: 'on'
    attributes:
      supported_color_modes: [brightness]
      brightness: 200
  - id: light.bankbelysning
    name: Bänkbelysning
    area: kok
    state: 'off'
    attributes:
      supported_color_modes: [brightness]
      brightness: 255
  - id: light.hallampa
    name: Hallampa
    area: hall
    state: 'off'
    attributes:
      supported_color_modes: [brightness]
      brightness: 255
  - {id: light.lampa_tvattstuga, name: Lampa tvättstuga, area: tvatt, state: 'on'}
  - id: light.sanglampa
    name: Sänglampa
    area: sov
    state: 'off'
    attributes:
      supported_color_modes: [brightness]
      brightness: 100
  - id: light.taklampa_sovrum
    name: Taklampa sovrum
    area: sov
    state: 'on'
    attributes:
      supported_color_modes: [brightness]
      brightness: 255
  - id: light.ebbas_ljusslinga
    name: Ebbas ljusslinga
    area: ebba
    state: 'on'
    attributes:
      supported_color_modes: [rgb]
      brightness: 150
      rgb_color: [255, 200, 150]
  - {id: light.spegelbelysning, name: Spegelbelysning, area: bad, state: 'on'}
  - {id: light.bastubelysning, name: Bastubelysning, area: bastu, state: 'off'}
  - {id: light.bryggbelysning, name: Bryggbelysning, area: ute, state: 'off'}
  - {id: light.fasadbelysning, name: Fasadbelysning, area: ute, state: 'off'}
  - {id: switch.motorvarmare, name: Motorvärmare, area: garage, state: 'off'}
  - {id: switch.kaffebryggare, name: Kaffebryggare, area: kok, state: 'on'}
  - {id: switch.handdukstork, name: Handdukstork, area: bad, state: 'off'}
  - {id: switch.varmekabel, name: Värmekabel, area: gast, state: 'on'}
  - id: fan.koksflakt
    name: Köksfläkt
    area: kok
    state: 'on'
    attributes:
      percentage: 50
      supported_features: [fan.FanEntityFeature.SET_SPEED]
  - id: cover.rullgardin_sovrum
    name: Rullgardin sovrum
    area: sov
    state: open
    attributes:
      device_class: shade
      current_position: 100
      supported_features: [cover.CoverEntityFeature.OPEN, cover.CoverEntityFeature.CLOSE, cover.CoverEntityFeature.SET_POSITION]
  - id: cover.rullgardin_ebba
    name: Rullgardin Ebba
    area: ebba
    state: open
    attributes:
      device_class: shade
      current_position: 100
      supported_features: [cover.CoverEntityFeature.OPEN, cover.CoverEntityFeature.CLOSE, cover.CoverEntityFeature.SET_POSITION]
  - id: cover.persienn_vardagsrum
    name: Persienn vardagsrum
    area: vard
    state: closed
    attributes:
      device_class: blind
      current_position: 0
      supported_features: [cover.CoverEntityFeature.OPEN, cover.CoverEntityFeature.CLOSE, cover.CoverEntityFeature.SET_POSITION]
  - id: cover.garageport
    name: Garageport
    area: garage
    state: open
    attributes: {device_class: garage}
  - {id: lock.ytterdorr, name: Ytterdörr, area: hall, state: unlocked}
  - {id: lock.gaststugans_dorr, name: Gäststugans dörr, area: gast, state: locked}
  - id: climate.luftvarmepump
    name: Luftvärmepump
    area: vard
    state: heat
    attributes:
      hvac_modes: ['off', heat, cool]
      current_temperature: 19
      target_temperature: 20
      supported_features: [climate.ClimateEntityFeature.TURN_ON, climate.ClimateEntityFeature.TURN_OFF]
  - id: climate.element_gaststuga
    name: Element gäststuga
    area: gast
    state: heat
    attributes:
      hvac_modes: ['off', heat]
      current_temperature: 10
      target_temperature: 10
      supported_features: [climate.ClimateEntityFeature.TURN_ON, climate.ClimateEntityFeature.TURN_OFF]
  - id: climate.golvvarme_badrum
    name: Golvvärme badrum
    area: bad
    state: heat
    attributes:
      hvac_modes: ['off', heat]
      current_temperature: 23
      target_temperature: 23
      supported_features: [climate.ClimateEntityFeature.TURN_ON, climate.ClimateEntityFeature.TURN_OFF]
  - id: media_player.tv
    name: TV
    area: vard
    state: playing
    attributes:
      device_class: tv
      volume_level: 0.3
      supported_features: [media_player.MediaPlayerEntityFeature.PLAY, media_player.MediaPlayerEntityFeature.PAUSE,
        media_player.MediaPlayerEntityFeature.VOLUME_SET, media_player.MediaPlayerEntityFeature.VOLUME_STEP, media_player.MediaPlayerEntityFeature.VOLUME_MUTE,
        media_player.MediaPlayerEntityFeature.TURN_ON, media_player.MediaPlayerEntityFeature.TURN_OFF]
  - id: media_player.kokshogtalare
    name: Kökshögtalare
    area: kok
    state: playing
    attributes:
      device_class: speaker
      volume_level: 0.4
      supported_features: [media_player.MediaPlayerEntityFeature.PLAY, media_player.MediaPlayerEntityFeature.PAUSE,
        media_player.MediaPlayerEntityFeature.VOLUME_SET, media_player.MediaPlayerEntityFeature.VOLUME_STEP, media_player.MediaPlayerEntityFeature.VOLUME_MUTE,
        media_player.MediaPlayerEntityFeature.TURN_ON, media_player.MediaPlayerEntityFeature.TURN_OFF, media_player.MediaPlayerEntityFeature.NEXT_TRACK,
        media_player.MediaPlayerEntityFeature.PREVIOUS_TRACK]
  - id: vacuum.robotdammsugare
    name: Robotdammsugare
    area: hall
    state: docked
    attributes:
      supported_features: [vacuum.VacuumEntityFeature.START, vacuum.VacuumEntityFeature.PAUSE, vacuum.VacuumEntityFeature.STOP,
        vacuum.VacuumEntityFeature.RETURN_HOME, vacuum.VacuumEntityFeature.STATE]
  - id: sensor.utetemperatur
    name: Utetemperatur
    area: ute
    state: -9
    attributes: {device_class: temperature, unit_of_measurement: °C}
  - id: sensor.bastutemperatur
    name: Bastutemperatur
    area: bastu
    state: 62
    attributes: {device_class: temperature, unit_of_measurement: °C}
  - id: binary_sensor.tvattmaskin
    name: Tvättmaskin
    area: tvatt
    state: 'off'
    attributes: {device_class: running}
  - id: binary_sensor.sovrumsfonster
    name: Sovrumsfönster
    area: sov
    state: 'on'
    attributes: {device_class: window}
  - {id: person.nils, name: Nils, state: not_home}
  - id: todo.inkopslista
    name: Inköpslista
    attributes:
      todo_items: [Filmjölk, Knäckebröd, Tändstickor]
      supported_features: [todo.TodoListEntityFeature.CREATE_TODO_ITEM, todo.TodoListEntityFeature.UPDATE_TODO_ITEM,
        todo.TodoListEntityFeature.DELETE_TODO_ITEM]
