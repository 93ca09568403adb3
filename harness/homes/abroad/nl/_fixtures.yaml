# The cases are model-written and model-labelled. They are for measuring: never train or tune on them.
# A terraced house in the Netherlands. It is Monday 19 January, 18:40.
language: nl
now: "2026-01-19 18:40+01:00"
areas:
  - {id: woonkamer, name: Woonkamer, floor: Begane grond}
  - {id: keuken, name: Keuken, floor: Begane grond}
  - {id: gang, name: Gang, floor: Begane grond}
  - {id: toilet, name: Toilet, floor: Begane grond}
  - {id: slaapkamer, name: Slaapkamer, floor: Eerste verdieping}
  - {id: badkamer, name: Badkamer, floor: Eerste verdieping}
  - {id: daan, name: Kamer van Daan, floor: Eerste verdieping}
  - {id: zolder, name: Zolder, floor: Tweede verdieping}
  - {id: garage, name: Garage}
  - {id: tuin, name: Achtertuin}
devices:
  - {id: woonkamer_satellite, name: Spraakassistent Woonkamer, area: woonkamer}
  - {id: keuken_satellite, name: Spraakassistent Keuken, area: keuken}
  - {id: slaapkamer_satellite, name: Spraakassistent Slaapkamer, area: slaapkamer}
  - {id: zolder_satellite, name: Spraakassistent Zolder, area: zolder}
  - id: hue_lightstrip_plus_3f29
    name: Philips Hue Lightstrip Plus
    area: woonkamer
    info: {manufacturer: Philips, model: Hue Lightstrip Plus}
  - {id: ed_07_b24d, name: Keuken Spots Keuken, area: keuken, info: {manufacturer: EcoDim, model: ED-07}}
  - {id: rb_279_t_4470, name: Innr RB 279 T Zolder, area: zolder, info: {manufacturer: Innr, model: RB 279 T}}
  - id: plug_s_d578
    name: Shelly Plug S Fietslader
    area: garage
    info: {manufacturer: Shelly, model: Plug S}
  - id: smart_lock_0f2a
    name: Nuki Smart Lock Voordeur
    area: gang
    info: {manufacturer: Nuki, model: Smart Lock}
  - {id: v3_314a, name: tado° Radiatorknop Zolder, area: zolder, info: {manufacturer: tado, model: V3}}
  - {id: symfonisk_4365, name: SYMFONISK Keuken, area: keuken, info: {manufacturer: IKEA, model: SYMFONISK}}
  - id: l10s_ultra_757a
    name: Dreame L10s Ultra
    area: woonkamer
    info: {manufacturer: Dreame, model: L10s Ultra}
entities:
  - {id: assist_satellite.woonkamer, device: woonkamer_satellite}
  - {id: assist_satellite.keuken, device: keuken_satellite}
  - {id: assist_satellite.slaapkamer, device: slaapkamer_satellite}
  - {id: assist_satellite.zolder, device: zolder_satellite}
  - id: light.eettafel
    name: Hanglamp eettafel
    area: woonkamer
    state: "on"
    attributes: {supported_color_modes: [brightness], brightness: 153}
  - id: light.leeslamp
    name: Leeslamp
    area: woonkamer
    state: "on"
    attributes: {supported_color_modes: [brightness], brightness: 102}
  - id: light.hue_lightstrip_plus_3f29
    device: hue_lightstrip_plus_3f29
    area: woonkamer
    state: "off"
    attributes: {supported_color_modes: [rgb], brightness: 200, rgb_color: [255, 214, 170]}
  - id: light.ed_07_b24d
    device: ed_07_b24d
    area: keuken
    state: "on"
    attributes: {supported_color_modes: [brightness], brightness: 255}
  - {id: light.gang, name: Ganglamp, area: gang, state: "on"}
  - {id: light.toilet, name: Toiletlamp, area: toilet, state: "on"}
  - id: light.slaapkamer
    name: Plafondlamp slaapkamer
    area: slaapkamer
    state: "off"
    attributes: {supported_color_modes: [brightness], brightness: 180}
  - {id: light.badkamer, name: Badkamerlamp, area: badkamer, state: "on"}
  - id: light.daan
    name: Nachtlampje Daan
    area: daan
    state: "on"
    attributes: {supported_color_modes: [brightness], brightness: 40}
  - id: light.rb_279_t_4470
    device: rb_279_t_4470
    area: zolder
    state: "off"
    attributes:
      supported_color_modes: [color_temp]
      brightness: 254
      color_temp_kelvin: 4000
      min_color_temp_kelvin: 2200
      max_color_temp_kelvin: 6500
  - {id: light.buiten, name: Buitenlamp, area: tuin, state: "off"}
  - {id: switch.koffie, name: Koffiezetapparaat, area: keuken, state: "off"}
  - {id: switch.deken, name: Elektrische deken, area: slaapkamer, state: "off"}
  - {id: switch.plug_s_d578, device: plug_s_d578, area: garage, state: "on"}
  - {id: lock.smart_lock_0f2a, device: smart_lock_0f2a, area: gang, state: locked}
  - {id: lock.achterdeur, name: Achterdeur, area: keuken, state: unlocked}
  - {id: cover.garagedeur, name: Garagedeur, area: garage, state: open, attributes: {device_class: garage}}
  - id: cover.gordijn
    name: Gordijnen woonkamer
    area: woonkamer
    state: open
    attributes:
      device_class: curtain
      current_position: 100
      supported_features:
        - cover.CoverEntityFeature.OPEN
        - cover.CoverEntityFeature.CLOSE
        - cover.CoverEntityFeature.SET_POSITION
  - id: cover.r_slaapkamer
    name: Rolluik slaapkamer
    area: slaapkamer
    state: open
    attributes:
      device_class: shutter
      current_position: 100
      supported_features:
        - cover.CoverEntityFeature.OPEN
        - cover.CoverEntityFeature.CLOSE
        - cover.CoverEntityFeature.SET_POSITION
  - id: cover.r_daan
    name: Rolluik Daan
    area: daan
    state: open
    attributes:
      device_class: shutter
      current_position: 100
      supported_features:
        - cover.CoverEntityFeature.OPEN
        - cover.CoverEntityFeature.CLOSE
        - cover.CoverEntityFeature.SET_POSITION
  - id: cover.r_zolder
    name: Rolluik zolder
    area: zolder
    state: open
    attributes:
      device_class: shutter
      current_position: 100
      supported_features:
        - cover.CoverEntityFeature.OPEN
        - cover.CoverEntityFeature.CLOSE
        - cover.CoverEntityFeature.SET_POSITION
  - id: climate.thermostaat
    name: Thermostaat woonkamer
    area: woonkamer
    state: heat
    attributes:
      hvac_modes: ["off", heat]
      current_temperature: 19
      target_temperature: 19.5
      preset_modes: [comfort, eco, away]
      preset_mode: comfort
      supported_features:
        - climate.ClimateEntityFeature.TURN_ON
        - climate.ClimateEntityFeature.TURN_OFF
        - climate.ClimateEntityFeature.PRESET_MODE
  - id: climate.v3_314a
    device: v3_314a
    area: zolder
    state: heat
    attributes:
      hvac_modes: ["off", heat]
      current_temperature: 15.5
      target_temperature: 16
      supported_features: [climate.ClimateEntityFeature.TURN_ON, climate.ClimateEntityFeature.TURN_OFF]
  - id: media_player.tv
    name: Televisie
    area: woonkamer
    state: playing
    attributes:
      device_class: tv
      volume_level: 0.2
      supported_features:
        - media_player.MediaPlayerEntityFeature.PLAY
        - media_player.MediaPlayerEntityFeature.PAUSE
        - media_player.MediaPlayerEntityFeature.VOLUME_SET
        - media_player.MediaPlayerEntityFeature.VOLUME_STEP
        - media_player.MediaPlayerEntityFeature.VOLUME_MUTE
        - media_player.MediaPlayerEntityFeature.TURN_ON
        - media_player.MediaPlayerEntityFeature.TURN_OFF
  - id: media_player.symfonisk_4365
    device: symfonisk_4365
    area: keuken
    state: playing
    attributes:
      device_class: speaker
      volume_level: 0.35
      supported_features:
        - media_player.MediaPlayerEntityFeature.PLAY
        - media_player.MediaPlayerEntityFeature.PAUSE
        - media_player.MediaPlayerEntityFeature.VOLUME_SET
        - media_player.MediaPlayerEntityFeature.VOLUME_STEP
        - media_player.MediaPlayerEntityFeature.VOLUME_MUTE
        - media_player.MediaPlayerEntityFeature.NEXT_TRACK
        - media_player.MediaPlayerEntityFeature.PREVIOUS_TRACK
  - id: vacuum.l10s_ultra_757a
    device: l10s_ultra_757a
    area: woonkamer
    state: docked
    attributes:
      supported_features:
        - vacuum.VacuumEntityFeature.START
        - vacuum.VacuumEntityFeature.PAUSE
        - vacuum.VacuumEntityFeature.STOP
        - vacuum.VacuumEntityFeature.RETURN_HOME
        - vacuum.VacuumEntityFeature.STATE
  - id: fan.afzuiging
    name: Badkamerventilator
    area: badkamer
    state: "on"
    attributes: {percentage: 30, supported_features: [fan.FanEntityFeature.SET_SPEED]}
  - id: sensor.buitentemp
    name: Buitentemperatuur
    area: tuin
    state: 2.5
    attributes: {device_class: temperature, unit_of_measurement: "°C"}
  - id: sensor.co2
    name: Slaapkamer CO2
    area: slaapkamer
    state: 940
    attributes: {device_class: carbon_dioxide, unit_of_measurement: ppm}
  - id: sensor.accu
    name: Accu bakfiets
    area: garage
    state: 85
    attributes: {device_class: battery, unit_of_measurement: "%"}
  - id: binary_sensor.wasmachine
    name: Wasmachine
    area: zolder
    state: "on"
    attributes: {device_class: running}
  - {id: binary_sensor.dakraam, name: Dakraam, area: zolder, state: "on", attributes: {device_class: window}}
  - id: binary_sensor.raam_slaapkamer
    name: Slaapkamerraam
    area: slaapkamer
    state: "off"
    attributes: {device_class: window}
  - id: binary_sensor.raam_keuken
    name: Keukenraam
    area: keuken
    state: "off"
    attributes: {device_class: window}
  - {id: person.sanne, name: Sanne, state: not_home}
  - {id: person.daan_thuis, name: Daan, state: home}
  - id: todo.boodschappen
    name: Boodschappen
    attributes:
      todo_items: [Hagelslag, Karnemelk, Andijvie]
      supported_features:
        - todo.TodoListEntityFeature.CREATE_TODO_ITEM
        - todo.TodoListEntityFeature.UPDATE_TODO_ITEM
        - todo.TodoListEntityFeature.DELETE_TODO_ITEM
  - id: todo.klusjes
    name: Klusjes
    attributes:
      todo_items: [Band plakken, Dakgoot schoonmaken, Glas wegbrengen]
      supported_features:
        - todo.TodoListEntityFeature.CREATE_TODO_ITEM
        - todo.TodoListEntityFeature.UPDATE_TODO_ITEM
        - todo.TodoListEntityFeature.DELETE_TODO_ITEM
  - id: scene.borrel
    name: Borreltijd
    members: {light.eettafel: {state: "off"}, light.hue_lightstrip_plus_3f29: {state: "on"}}
