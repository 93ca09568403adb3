# The demo home. It has an entity of every domain, with the 30 most ordinary ones first.
areas:
  - {id: hall, name: Hall, floor: Downstairs}
  - {id: kitchen, name: Kitchen, floor: Downstairs}
  - {id: living_room, name: Living Room, floor: Downstairs}
  - {id: study, name: Study, floor: Upstairs, aliases: [Office]}
  - {id: bedroom, name: Bedroom, floor: Upstairs}
  - {id: bathroom, name: Bathroom, floor: Upstairs}
  - {id: garage, name: Garage}
  - {id: garden, name: Garden}
devices:
  - {id: kitchen_satellite, name: Kitchen Satellite, area: kitchen}
  - {id: study_satellite, name: Study Satellite, area: study}
  - {id: bedroom_satellite, name: Bedroom Satellite, area: bedroom}
entities:
  - {id: light.hall, name: Hall Light, area: hall, state: "off"}
  - {id: lock.front_door, name: Front Door, area: hall, state: locked}
  - id: climate.thermostat
    name: Thermostat
    area: hall
    attributes:
      hvac_mode: heat
      current_temperature: 19.5
      target_temperature: 20
      supported_features:
        - climate.ClimateEntityFeature.TURN_ON
        - climate.ClimateEntityFeature.TURN_OFF
  - id: light.kitchen
    name: Kitchen Light
    area: kitchen
    state: "on"
    attributes: &dimmable {supported_color_modes: [brightness], brightness: 128}
  - {id: light.worktop, name: Worktop Strip, area: kitchen, state: "on"}
  - {id: switch.coffee_maker, name: Coffee Maker, area: kitchen, state: "on"}
  - {id: lock.back_door, name: Back Door, area: kitchen, state: unlocked}
  - id: media_player.kitchen_speaker
    name: Kitchen Speaker
    area: kitchen
    state: playing
    attributes:
      device_class: speaker
      volume_level: 0.4
      supported_features: &player
        - media_player.MediaPlayerEntityFeature.PLAY
        - media_player.MediaPlayerEntityFeature.PAUSE
        - media_player.MediaPlayerEntityFeature.VOLUME_SET
        - media_player.MediaPlayerEntityFeature.VOLUME_MUTE
        - media_player.MediaPlayerEntityFeature.TURN_ON
        - media_player.MediaPlayerEntityFeature.TURN_OFF
        - media_player.MediaPlayerEntityFeature.NEXT_TRACK
        - media_player.MediaPlayerEntityFeature.PREVIOUS_TRACK
  - id: light.floor_lamp
    name: Floor Lamp
    area: living_room
    state: "off"
    attributes: {supported_color_modes: [rgb], rgb_color: [255, 255, 255]}
  - {id: light.living_room_ceiling, name: Ceiling Light, area: living_room, state: "off"}
  - id: media_player.tv
    name: TV
    area: living_room
    state: "off"
    attributes: {device_class: tv, supported_features: *player}
  - id: cover.living_room_blinds
    name: Living Room Blinds
    area: living_room
    state: open
    attributes:
      device_class: blind
      supported_features: &positioned
        - cover.CoverEntityFeature.OPEN
        - cover.CoverEntityFeature.CLOSE
        - cover.CoverEntityFeature.SET_POSITION
  - id: vacuum.dusty
    name: Dusty
    area: living_room
    state: docked
    attributes:
      supported_features:
        - vacuum.VacuumEntityFeature.START
        - vacuum.VacuumEntityFeature.STOP
        - vacuum.VacuumEntityFeature.RETURN_HOME
  - id: light.desk_lamp
    name: Desk Lamp
    aliases: [Anglepoise]
    area: study
    state: "off"
    attributes: *dimmable
  - id: sensor.study_temperature
    name: Study Temperature
    area: study
    state: "22.5"
    attributes: &temperature {device_class: temperature, native_unit_of_measurement: °C}
  - {id: light.bedroom_ceiling, name: Ceiling Light, area: bedroom, state: "off"}
  - id: fan.bedroom
    name: Bedroom Fan
    area: bedroom
    state: "off"
    attributes: {supported_features: [fan.FanEntityFeature.SET_SPEED]}
  - id: cover.bedroom_curtains
    name: Bedroom Curtains
    area: bedroom
    state: closed
    attributes: {device_class: curtain, supported_features: *positioned}
  - id: binary_sensor.bedroom_window
    name: Bedroom Window
    area: bedroom
    state: "on"
    attributes: {device_class: window}
  - id: sensor.bedroom_temperature
    name: Bedroom Temperature
    area: bedroom
    state: "18"
    attributes: *temperature
  - {id: light.bathroom, name: Bathroom Light, area: bathroom, state: "off"}
  - {id: fan.extractor, name: Extractor, area: bathroom, state: "on"}
  - id: sensor.bathroom_humidity
    name: Bathroom Humidity
    area: bathroom
    state: "71"
    attributes: {device_class: humidity, native_unit_of_measurement: "%"}
  - {id: cover.garage_door, name: Garage Door, area: garage, attributes: {device_class: garage}}
  - {id: light.garage_door, name: Garage Door, area: garage, state: "off"}
  - {id: valve.sprinkler, name: Sprinkler, area: garden, state: closed}
  - id: weather.home
    name: Forecast
    attributes: {condition: rainy, native_temperature: -3.5, native_temperature_unit: °C}
  - id: todo.groceries
    name: Groceries
    attributes:
      todo_items: [Oat milk, Lemons]
      supported_features: &list
        - todo.TodoListEntityFeature.CREATE_TODO_ITEM
        - todo.TodoListEntityFeature.UPDATE_TODO_ITEM
        - todo.TodoListEntityFeature.DELETE_TODO_ITEM
  - id: todo.chores
    name: Chores
    attributes: {todo_items: [Bleed the radiators], supported_features: *list}
  - {id: calendar.family, name: Family}
  - id: valve.water_main
    name: Water Main
    area: garage
    state: open
    attributes:
      reports_position: true
      supported_features:
        - valve.ValveEntityFeature.OPEN
        - valve.ValveEntityFeature.CLOSE
        - valve.ValveEntityFeature.SET_POSITION
  - {id: cover.gate, name: Driveway Gate, area: garden, attributes: {device_class: gate}}
  - {id: lawn_mower.mower, name: Mower, area: garden}
  - {id: humidifier.bedroom, name: Humidifier, area: bedroom, attributes: {target_humidity: 40}}
  - {id: sensor.washer, name: Washer Status, area: garage, state: running}
  - {id: event.washer, name: Washer Alert, area: garage, attributes: {event_types: [finished]}}
  - {id: alarm_control_panel.alarm, name: Alarm, area: hall, state: disarmed}
  - {id: siren.alarm, name: Siren, area: hall}
  - {id: button.chime, name: Chime, area: hall}
  - {id: camera.porch, name: Porch Camera, area: garden}
  - {id: device_tracker.phone, name: Phone, state: home}
  - {id: notify.phone, name: Phone Message}
  - {id: text.sign, name: Sign Text, area: study, state: Busy}
  - {id: select.sign, name: Sign Mode, area: study, state: still, attributes: {options: [still, blink]}}
