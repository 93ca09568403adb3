# Model-labelled. A semi-detached house in Scotland, on a Tuesday evening in September.
# Set aside: do not read these cases to improve the agent.
language: en
now: "2026-09-15 19:00+01:00"
time_zone: Europe/London
areas:
  - {id: hall, name: Hall, floor: Downstairs}
  - {id: kitchen, name: Kitchen, floor: Downstairs}
  - {id: lounge, name: Lounge, floor: Downstairs}
  - {id: bedroom, name: Bedroom, floor: Upstairs}
  - {id: study, name: Study, floor: Upstairs}
  - {id: bathroom, name: Bathroom, floor: Upstairs}
  - {id: garage, name: Garage}
  - {id: porch, name: Porch}
devices:
  - {id: kitchen_satellite, name: Kitchen Satellite, area: kitchen}
  - {id: lounge_satellite, name: Lounge Satellite, area: lounge}
  - {id: bedroom_satellite, name: Bedroom Satellite, area: bedroom}
  - {id: study_satellite, name: Study Satellite, area: study}
  - {id: isla_phone, name: Isla's Phone}
  - {id: callum_phone, name: Callum's Phone}
entities:
  - {id: assist_satellite.kitchen, device: kitchen_satellite}
  - {id: assist_satellite.lounge, device: lounge_satellite}
  - {id: assist_satellite.bedroom, device: bedroom_satellite}
  - {id: assist_satellite.study, device: study_satellite}
  - {id: device_tracker.isla_phone, name: Isla's Phone, device: isla_phone, state: home}
  - {id: notify.isla_phone, name: Isla's Phone, device: isla_phone}
  - {id: person.isla, name: Isla, state: home, trackers: [device_tracker.isla_phone]}
  - {id: device_tracker.callum_phone, name: Callum's Phone, device: callum_phone, state: not_home}
  - {id: notify.callum_phone, name: Callum's Phone, device: callum_phone}
  - {id: person.callum, name: Callum, state: not_home, trackers: [device_tracker.callum_phone]}
  - {id: light.hall, name: Hall Light, area: hall, state: 'off'}
  - id: light.kitchen
    name: Kitchen Light
    area: kitchen
    state: "on"
    attributes: {supported_color_modes: [brightness], brightness: 230}
  - id: light.floor_lamp
    name: Floor Lamp
    area: lounge
    state: "on"
    attributes: {supported_color_modes: [brightness], brightness: 204}
  - id: light.reading_lamp
    name: Reading Lamp
    area: lounge
    state: "off"
    attributes: {supported_color_modes: [brightness], brightness: 153}
  - id: light.bedside_lamp
    name: Bedside Lamp
    area: bedroom
    state: "off"
    attributes: {supported_color_modes: [brightness], brightness: 128}
  - id: light.study
    name: Study Light
    area: study
    state: "on"
    attributes: {supported_color_modes: [brightness], brightness: 255}
  - {id: light.bathroom, name: Bathroom Light, area: bathroom, state: 'off'}
  - {id: light.porch, name: Porch Light, area: porch, state: 'off'}
  - {id: switch.coffee_machine, name: Coffee Machine, area: kitchen, state: 'off'}
  - {id: switch.hot_water_boost, name: Hot Water Boost, area: hall, state: 'off'}
  - {id: switch.towel_rail, name: Heated Towel Rail, area: bathroom, state: 'off'}
  - id: fan.tower
    name: Tower Fan
    area: bedroom
    state: "off"
    attributes: {supported_features: [fan.FanEntityFeature.SET_SPEED]}
  - {id: lock.front_door, name: Front Door, area: hall, state: locked}
  - {id: lock.back_door, name: Back Door, area: kitchen, state: locked}
  - id: cover.garage_door
    name: Garage Door
    area: garage
    state: "closed"
    attributes: {device_class: garage}
  - id: cover.bedroom
    name: Bedroom Blind
    area: bedroom
    state: "closed"
    attributes: &blind
      device_class: blind
      supported_features:
        - cover.CoverEntityFeature.OPEN
        - cover.CoverEntityFeature.CLOSE
        - cover.CoverEntityFeature.SET_POSITION
  - id: cover.lounge
    name: Lounge Blind
    area: lounge
    state: "open"
    attributes: *blind
  - id: climate.thermostat
    name: Thermostat
    area: hall
    state: "heat"
    attributes:
      hvac_modes: ["off", heat, cool, auto]
      current_temperature: 19.5
      target_temperature: 20
      supported_features:
        - climate.ClimateEntityFeature.TURN_ON
        - climate.ClimateEntityFeature.TURN_OFF
  - id: sensor.study_temperature
    name: Study Temperature
    area: study
    state: "23"
    attributes: {device_class: temperature, unit_of_measurement: °C}
  - id: sensor.bedroom_temperature
    name: Bedroom Temperature
    area: bedroom
    state: "17"
    attributes: {device_class: temperature, unit_of_measurement: °C}
  - id: sensor.washer
    name: Washing Machine
    area: kitchen
    state: "running"
    attributes: {device_class: enum, options: [running, finished]}
  - id: binary_sensor.hall_motion
    name: Hall Motion
    area: hall
    state: "off"
    attributes: {device_class: motion}
  - id: media_player.kitchen
    name: Kitchen Speaker
    area: kitchen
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
  - id: media_player.lounge
    name: Lounge Speaker
    area: lounge
    state: "idle"
    attributes: *speaker
  - id: media_player.bedroom
    name: Bedroom Speaker
    area: bedroom
    state: "idle"
    attributes: *speaker
  - id: media_player.tv
    name: TV
    area: lounge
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
    name: Weather
    state: "rainy"
    attributes: {temperature: 12, native_temperature_unit: °C, humidity: 62}
    daily:  # From today: condition, high, low, chance of rain.
      - [rainy, 14, 8, 80]
      - [cloudy, 16, 9, 20]
      - [sunny, 18, 7, 0]
      - [windy, 13, 6, 30]
      - [rainy, 11, 5, 90]
  - id: todo.shopping
    name: Shopping List
    attributes:
      todo_items: [Oat milk, Mature cheddar, Bin bags, Free-range eggs, Teabags]
      supported_features:
        - todo.TodoListEntityFeature.CREATE_TODO_ITEM
        - todo.TodoListEntityFeature.UPDATE_TODO_ITEM
        - todo.TodoListEntityFeature.DELETE_TODO_ITEM
  - id: todo.jobs
    name: Jobs
    attributes:
      todo_items: [Book the MOT, Return the library books, Pay the window cleaner, Phone the vet]
      supported_features:
        - todo.TodoListEntityFeature.CREATE_TODO_ITEM
        - todo.TodoListEntityFeature.UPDATE_TODO_ITEM
        - todo.TodoListEntityFeature.DELETE_TODO_ITEM
library:
  artists:
    Kate Bush:
      Hounds of Love: [Running Up That Hill, Cloudbusting, The Big Sky]
    Deacon Blue:
      Raintown: [Dignity, Loaded, Chocolate Girl]
    Nina Simone:
      Pastel Blues: [Sinnerman, Trouble in Mind]
  playlists: [Radio Scotland, Friday Tea, Slow Start]
