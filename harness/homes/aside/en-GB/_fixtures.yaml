# Model-labelled, and set aside for measuring: never train or tune on it.
# A Victorian terraced house in England.
language: en
unit_system: metric
now: 2027-01-19 17:40+00:00
areas:
  - {id: lounge, name: Sitting Room, floor: Ground Floor}
  - {id: kitchen, name: Kitchen, floor: Ground Floor}
  - {id: hall, name: Hall, floor: Ground Floor}
  - {id: utility, name: Utility Room, floor: Ground Floor}
  - {id: cons, name: Conservatory, floor: Ground Floor}
  - {id: landing, name: Landing, floor: First Floor}
  - {id: bed, name: Main Bedroom, floor: First Floor}
  - {id: alfie, name: Alfie's Room, floor: First Floor}
  - {id: bath, name: Bathroom, floor: First Floor}
  - {id: loft, name: Loft, floor: Second Floor}
  - {id: garden, name: Garden}
devices:
  - {id: lounge_satellite, name: Sitting Room Voice, area: lounge}
  - {id: kitchen_satellite, name: Kitchen Voice, area: kitchen}
entities:
  - {id: assist_satellite.lounge, device: lounge_satellite}
  - {id: assist_satellite.kitchen, device: kitchen_satellite}
  - id: light.sitting_room_ceiling_light
    name: Sitting Room Ceiling Light
    area: lounge
    state: 'on'
    attributes:
      supported_color_modes: [brightness]
      brightness: 255
  - id: light.standard_lamp
    name: Standard Lamp
    area: lounge
    state: 'on'
    attributes:
      supported_color_modes: [color_temp]
      brightness: 128
      color_temp_kelvin: 4500
      min_color_temp_kelvin: 2200
      max_color_temp_kelvin: 6500
  - id: light.alcove_strip
    name: Alcove Strip
    area: lounge
    state: 'off'
    attributes:
      supported_color_modes: [rgb]
      brightness: 180
      rgb_color: [255, 200, 150]
  - id: light.kitchen_spotlights
    name: Kitchen Spotlights
    area: kitchen
    state: 'on'
    attributes:
      supported_color_modes: [brightness]
      brightness: 179
  - id: light.worktop_lights
    name: Worktop Lights
    area: kitchen
    state: 'off'
    attributes:
      supported_color_modes: [brightness]
      brightness: 255
  - id: light.hall_light
    name: Hall Light
    area: hall
    state: 'on'
    attributes:
      supported_color_modes: [brightness]
      brightness: 200
  - {id: light.utility_light, name: Utility Light, area: utility, state: 'on'}
  - {id: light.fairy_lights, name: Fairy Lights, area: cons, state: 'off'}
  - id: light.landing_light
    name: Landing Light
    area: landing
    state: 'off'
    attributes:
      supported_color_modes: [brightness]
      brightness: 255
  - id: light.bedroom_pendant
    name: Bedroom Pendant
    area: bed
    state: 'on'
    attributes:
      supported_color_modes: [brightness]
      brightness: 255
  - id: light.bedside_lamp
    name: Bedside Lamp
    area: bed
    state: 'off'
    attributes:
      supported_color_modes: [brightness]
      brightness: 100
  - id: light.alfies_night_light
    name: Alfie's Night Light
    area: alfie
    state: 'on'
    attributes:
      supported_color_modes: [rgb]
      brightness: 60
      rgb_color: [255, 200, 150]
  - {id: light.bathroom_light, name: Bathroom Light, area: bath, state: 'on'}
  - {id: light.loft_light, name: Loft Light, area: loft, state: 'on'}
  - {id: light.security_light, name: Security Light, area: garden, state: 'off'}
  - {id: switch.kettle, name: Kettle, area: kitchen, state: 'off'}
  - {id: switch.electric_blanket, name: Electric Blanket, area: bed, state: 'off'}
  - {id: switch.immersion_heater, name: Immersion Heater, area: utility, state: 'on'}
  - {id: switch.heated_airer, name: Heated Airer, area: utility, state: 'on'}
  - {id: switch.pond_pump, name: Pond Pump, area: garden, state: 'on'}
  - {id: fan.extractor_fan, name: Extractor Fan, area: bath, state: 'off'}
  - id: cover.sitting_room_curtains
    name: Sitting Room Curtains
    area: lounge
    state: open
    attributes:
      device_class: curtain
      current_position: 100
      supported_features: [cover.CoverEntityFeature.OPEN, cover.CoverEntityFeature.CLOSE, cover.CoverEntityFeature.SET_POSITION]
  - id: cover.kitchen_blind
    name: Kitchen Blind
    area: kitchen
    state: open
    attributes:
      device_class: blind
      current_position: 100
      supported_features: [cover.CoverEntityFeature.OPEN, cover.CoverEntityFeature.CLOSE, cover.CoverEntityFeature.SET_POSITION]
  - id: cover.bedroom_blind
    name: Bedroom Blind
    area: bed
    state: open
    attributes:
      device_class: blind
      current_position: 100
      supported_features: [cover.CoverEntityFeature.OPEN, cover.CoverEntityFeature.CLOSE, cover.CoverEntityFeature.SET_POSITION]
  - id: cover.skylight_blind
    name: Skylight Blind
    area: loft
    state: closed
    attributes:
      device_class: blind
      current_position: 0
      supported_features: [cover.CoverEntityFeature.OPEN, cover.CoverEntityFeature.CLOSE, cover.CoverEntityFeature.SET_POSITION]
  - {id: lock.front_door, name: Front Door, area: hall, state: locked}
  - {id: lock.back_door, name: Back Door, area: kitchen, state: unlocked}
  - id: climate.central_heating
    name: Central Heating
    area: hall
    state: heat
    attributes:
      hvac_modes: ['off', heat]
      current_temperature: 18.5
      target_temperature: 19
      supported_features: [climate.ClimateEntityFeature.TURN_ON, climate.ClimateEntityFeature.TURN_OFF]
  - id: climate.conservatory_radiator
    name: Conservatory Radiator
    area: cons
    state: 'off'
    attributes:
      hvac_modes: ['off', heat]
      current_temperature: 11
      target_temperature: 17
      supported_features: [climate.ClimateEntityFeature.TURN_ON, climate.ClimateEntityFeature.TURN_OFF]
  - id: media_player.television
    name: Television
    area: lounge
    state: playing
    attributes:
      device_class: tv
      volume_level: 0.3
      supported_features: [media_player.MediaPlayerEntityFeature.PLAY, media_player.MediaPlayerEntityFeature.PAUSE,
        media_player.MediaPlayerEntityFeature.VOLUME_SET, media_player.MediaPlayerEntityFeature.VOLUME_STEP, media_player.MediaPlayerEntityFeature.VOLUME_MUTE,
        media_player.MediaPlayerEntityFeature.TURN_ON, media_player.MediaPlayerEntityFeature.TURN_OFF]
  - id: media_player.kitchen_radio
    name: Kitchen Radio
    area: kitchen
    state: playing
    attributes:
      device_class: speaker
      volume_level: 0.4
      supported_features: [media_player.MediaPlayerEntityFeature.PLAY, media_player.MediaPlayerEntityFeature.PAUSE,
        media_player.MediaPlayerEntityFeature.VOLUME_SET, media_player.MediaPlayerEntityFeature.VOLUME_STEP, media_player.MediaPlayerEntityFeature.VOLUME_MUTE,
        media_player.MediaPlayerEntityFeature.TURN_ON, media_player.MediaPlayerEntityFeature.TURN_OFF, media_player.MediaPlayerEntityFeature.NEXT_TRACK,
        media_player.MediaPlayerEntityFeature.PREVIOUS_TRACK]
  - id: vacuum.robot_vacuum
    name: Robot Vacuum
    area: utility
    state: docked
    attributes:
      supported_features: [vacuum.VacuumEntityFeature.START, vacuum.VacuumEntityFeature.PAUSE, vacuum.VacuumEntityFeature.STOP,
        vacuum.VacuumEntityFeature.RETURN_HOME, vacuum.VacuumEntityFeature.STATE]
  - id: sensor.outside_temperature
    name: Outside Temperature
    area: garden
    state: 3
    attributes: {device_class: temperature, unit_of_measurement: °C}
  - id: sensor.alfies_room_temperature
    name: Alfie's Room Temperature
    area: alfie
    state: 17
    attributes: {device_class: temperature, unit_of_measurement: °C}
  - id: binary_sensor.tumble_dryer
    name: Tumble Dryer
    area: utility
    state: 'on'
    attributes: {device_class: running}
  - id: binary_sensor.bathroom_window
    name: Bathroom Window
    area: bath
    state: 'off'
    attributes: {device_class: window}
  - {id: person.priya, name: Priya, state: home}
  - id: todo.shopping_list
    name: Shopping List
    attributes:
      todo_items: [Teabags, Crumpets, Bin bags]
      supported_features: [todo.TodoListEntityFeature.CREATE_TODO_ITEM, todo.TodoListEntityFeature.UPDATE_TODO_ITEM,
        todo.TodoListEntityFeature.DELETE_TODO_ITEM]
