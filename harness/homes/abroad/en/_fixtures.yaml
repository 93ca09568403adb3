# The cases are model-written and model-labelled. They are for measuring: never train or tune on them.
# A split-level house in Australia. It is Friday 6 November, 16:45.
language: en
now: "2026-11-06 16:45+11:00"
areas:
  - {id: rumpus, name: Rumpus Room, floor: Lower Level}
  - {id: laundry, name: Laundry, floor: Lower Level}
  - {id: study, name: Study, floor: Lower Level}
  - {id: garage, name: Garage, floor: Lower Level}
  - {id: family, name: Family Room, floor: Upper Level}
  - {id: kitchen, name: Kitchen, floor: Upper Level}
  - {id: entry, name: Entry, floor: Upper Level}
  - {id: master, name: Master Bedroom, floor: Upper Level}
  - {id: ensuite, name: Ensuite, floor: Upper Level}
  - {id: nursery, name: Nursery, floor: Upper Level}
  - {id: deck, name: Deck}
devices:
  - {id: kitchen_satellite, name: Kitchen Voice, area: kitchen}
  - {id: family_satellite, name: Family Room Voice, area: family}
  - {id: master_satellite, name: Master Bedroom Voice, area: master}
  - {id: study_satellite, name: Study Voice, area: study}
  - id: wiser_switch_e8ae
    name: Entry Entry Light
    area: entry
    info: {manufacturer: Clipsal, model: Wiser Switch}
  - id: mini_colour_b368
    name: LIFX Mini Colour Nursery
    area: nursery
    info: {manufacturer: LIFX, model: Mini Colour}
  - {id: mt110_8f42, name: Garage Door Opener Light, area: garage, info: {manufacturer: Merlin, model: MT110}}
  - id: pc191ha_824e
    name: Arlec PC191HA Bug Zapper
    area: deck
    info: {manufacturer: Arlec, model: PC191HA}
  - id: assure_sl_d247
    name: Yale Assure SL Front Door
    area: entry
    info: {manufacturer: Yale, model: Assure SL}
  - id: powerview_1366
    name: Luxaflex PowerView Study Blind
    area: study
    info: {manufacturer: Luxaflex, model: PowerView}
  - id: sky_f261
    name: Sensibo Sky Master Bedroom AC
    area: master
    info: {manufacturer: Sensibo, model: Sky}
  - id: kd_65x85_4676
    name: Sony BRAVIA KD-65X85 TV
    area: family
    info: {manufacturer: Sony, model: KD-65X85}
  - id: deebot_t20_c35d
    name: ECOVACS DEEBOT T20
    area: family
    info: {manufacturer: ECOVACS, model: DEEBOT T20}
  - id: wsdcgq11lm_3265
    name: Nursery Nursery Temperature
    area: nursery
    info: {manufacturer: Aqara, model: WSDCGQ11LM}
entities:
  - {id: assist_satellite.kitchen, device: kitchen_satellite}
  - {id: assist_satellite.family, device: family_satellite}
  - {id: assist_satellite.master, device: master_satellite}
  - {id: assist_satellite.study, device: study_satellite}
  - id: light.downlights
    name: Family Room Downlights
    area: family
    state: "on"
    attributes: {supported_color_modes: [brightness], brightness: 191}
  - id: light.arc
    name: Arc Lamp
    area: family
    state: "off"
    attributes: {supported_color_modes: [brightness], brightness: 140}
  - id: light.pendants
    name: Island Pendants
    area: kitchen
    state: "on"
    attributes: {supported_color_modes: [brightness], brightness: 128}
  - {id: light.wiser_switch_e8ae, device: wiser_switch_e8ae, area: entry, state: "off"}
  - id: light.master
    name: Master Bedroom Light
    area: master
    state: "off"
    attributes: {supported_color_modes: [brightness], brightness: 200}
  - {id: light.ensuite, name: Ensuite Light, area: ensuite, state: "on"}
  - id: light.mini_colour_b368
    device: mini_colour_b368
    area: nursery
    state: "on"
    attributes: {supported_color_modes: [rgb], brightness: 60, rgb_color: [255, 214, 170]}
  - id: light.study
    name: Study Desk Lamp
    area: study
    state: "on"
    attributes:
      supported_color_modes: [color_temp]
      brightness: 220
      color_temp_kelvin: 4000
      min_color_temp_kelvin: 2200
      max_color_temp_kelvin: 6500
  - id: light.rumpus
    name: Rumpus Room Lights
    area: rumpus
    state: "on"
    attributes: {supported_color_modes: [brightness], brightness: 255}
  - {id: light.laundry, name: Laundry Light, area: laundry, state: "on"}
  - {id: light.festoon, name: Festoon Lights, area: deck, state: "off"}
  - {id: light.mt110_8f42, device: mt110_8f42, area: garage, state: "off"}
  - {id: switch.kettle, name: Kettle, area: kitchen, state: "off"}
  - {id: switch.towel, name: Heated Towel Rail, area: ensuite, state: "on"}
  - {id: switch.pc191ha_824e, device: pc191ha_824e, area: deck, state: "off"}
  - {id: lock.assure_sl_d247, device: assure_sl_d247, area: entry, state: locked}
  - {id: lock.side, name: Laundry Door, area: laundry, state: unlocked}
  - {id: cover.roller, name: Garage Door, area: garage, state: open, attributes: {device_class: garage}}
  - id: cover.b_family
    name: Family Room Blind
    area: family
    state: open
    attributes:
      device_class: blind
      current_position: 100
      supported_features:
        - cover.CoverEntityFeature.OPEN
        - cover.CoverEntityFeature.CLOSE
        - cover.CoverEntityFeature.SET_POSITION
  - id: cover.b_master
    name: Master Bedroom Blind
    area: master
    state: open
    attributes:
      device_class: blind
      current_position: 100
      supported_features:
        - cover.CoverEntityFeature.OPEN
        - cover.CoverEntityFeature.CLOSE
        - cover.CoverEntityFeature.SET_POSITION
  - id: cover.b_nursery
    name: Nursery Blind
    area: nursery
    state: open
    attributes:
      device_class: blind
      current_position: 100
      supported_features:
        - cover.CoverEntityFeature.OPEN
        - cover.CoverEntityFeature.CLOSE
        - cover.CoverEntityFeature.SET_POSITION
  - id: cover.powerview_1366
    device: powerview_1366
    area: study
    state: open
    attributes:
      device_class: blind
      current_position: 100
      supported_features:
        - cover.CoverEntityFeature.OPEN
        - cover.CoverEntityFeature.CLOSE
        - cover.CoverEntityFeature.SET_POSITION
  - id: climate.ac_family
    name: Family Room Air Conditioner
    area: family
    state: cool
    attributes:
      hvac_modes: ["off", cool, heat, dry, fan_only]
      current_temperature: 25.5
      target_temperature: 24
      supported_features: [climate.ClimateEntityFeature.TURN_ON, climate.ClimateEntityFeature.TURN_OFF]
  - id: climate.sky_f261
    device: sky_f261
    area: master
    state: "off"
    attributes:
      hvac_modes: ["off", cool, heat, dry, fan_only]
      current_temperature: 27
      target_temperature: 23
      supported_features: [climate.ClimateEntityFeature.TURN_ON, climate.ClimateEntityFeature.TURN_OFF]
  - id: media_player.kd_65x85_4676
    device: kd_65x85_4676
    area: family
    state: playing
    attributes:
      device_class: tv
      volume_level: 0.3
      supported_features:
        - media_player.MediaPlayerEntityFeature.PLAY
        - media_player.MediaPlayerEntityFeature.PAUSE
        - media_player.MediaPlayerEntityFeature.VOLUME_SET
        - media_player.MediaPlayerEntityFeature.VOLUME_STEP
        - media_player.MediaPlayerEntityFeature.VOLUME_MUTE
        - media_player.MediaPlayerEntityFeature.TURN_ON
        - media_player.MediaPlayerEntityFeature.TURN_OFF
  - id: media_player.speaker
    name: Kitchen Speaker
    area: kitchen
    state: playing
    attributes:
      device_class: speaker
      volume_level: 0.4
      supported_features:
        - media_player.MediaPlayerEntityFeature.PLAY
        - media_player.MediaPlayerEntityFeature.PAUSE
        - media_player.MediaPlayerEntityFeature.VOLUME_SET
        - media_player.MediaPlayerEntityFeature.VOLUME_STEP
        - media_player.MediaPlayerEntityFeature.VOLUME_MUTE
        - media_player.MediaPlayerEntityFeature.NEXT_TRACK
        - media_player.MediaPlayerEntityFeature.PREVIOUS_TRACK
  - id: vacuum.deebot_t20_c35d
    device: deebot_t20_c35d
    area: family
    state: docked
    attributes:
      supported_features:
        - vacuum.VacuumEntityFeature.START
        - vacuum.VacuumEntityFeature.PAUSE
        - vacuum.VacuumEntityFeature.STOP
        - vacuum.VacuumEntityFeature.RETURN_HOME
        - vacuum.VacuumEntityFeature.STATE
  - id: fan.f_master
    name: Master Bedroom Ceiling Fan
    area: master
    state: "off"
    attributes: {supported_features: [fan.FanEntityFeature.SET_SPEED]}
  - id: fan.f_family
    name: Family Room Ceiling Fan
    area: family
    state: "on"
    attributes: {percentage: 50, supported_features: [fan.FanEntityFeature.SET_SPEED]}
  - id: sensor.outdoor
    name: Outdoor Temperature
    area: deck
    state: 29.5
    attributes: {device_class: temperature, unit_of_measurement: "°C"}
  - id: sensor.wsdcgq11lm_3265
    device: wsdcgq11lm_3265
    area: nursery
    state: 23.4
    attributes: {device_class: temperature, unit_of_measurement: "°C"}
  - {id: sensor.tank, name: Rainwater Tank Level, state: 38, attributes: {unit_of_measurement: "%"}}
  - {id: binary_sensor.dryer, name: Dryer, area: laundry, state: "on", attributes: {device_class: running}}
  - id: binary_sensor.w_nursery
    name: Nursery Window
    area: nursery
    state: "off"
    attributes: {device_class: window}
  - id: binary_sensor.w_study
    name: Study Window
    area: study
    state: "off"
    attributes: {device_class: window}
  - id: binary_sensor.w_rumpus
    name: Rumpus Room Window
    area: rumpus
    state: "on"
    attributes: {device_class: window}
  - {id: person.chloe, name: Chloe, state: home}
  - {id: person.tom, name: Tom, state: not_home}
  - id: todo.shopping
    name: Shopping
    attributes:
      todo_items: [Nappies, Capsicum, Sunscreen]
      supported_features:
        - todo.TodoListEntityFeature.CREATE_TODO_ITEM
        - todo.TodoListEntityFeature.UPDATE_TODO_ITEM
        - todo.TodoListEntityFeature.DELETE_TODO_ITEM
  - id: todo.jobs
    name: Weekend Jobs
    attributes:
      todo_items: [Clean the gutters, Oil the deck, Return library books]
      supported_features:
        - todo.TodoListEntityFeature.CREATE_TODO_ITEM
        - todo.TodoListEntityFeature.UPDATE_TODO_ITEM
        - todo.TodoListEntityFeature.DELETE_TODO_ITEM
  - id: scene.barbecue
    name: Barbecue
    members: {light.festoon: {state: "on"}, switch.pc191ha_824e: {state: "on"}}
