# The cases are model-written and model-labelled. They are for measuring: never train or tune on them.
# A cottage in Scotland. It is Thursday 17 September, 20:35.
# What is unavailable here is so in each test's `setup` too, since only that state holds once loaded.
language: en
now: "2026-09-17 20:35+01:00"
areas:
  - {id: sitting, name: Sitting Room, floor: Downstairs}
  - {id: kitchen, name: Kitchen, floor: Downstairs}
  - {id: utility, name: Utility Room, floor: Downstairs}
  - {id: porch, name: Porch, floor: Downstairs}
  - {id: bedroom, name: Main Bedroom, floor: Upstairs}
  - {id: spare, name: Spare Room, floor: Upstairs}
  - {id: landing, name: Landing, floor: Upstairs}
  - {id: garden, name: Garden}
  - {id: shed, name: Shed}
devices:
  - {id: kitchen_satellite, name: Kitchen Satellite, area: kitchen}
  - {id: bedroom_satellite, name: Main Bedroom Satellite, area: bedroom}
entities:
  - {id: assist_satellite.kitchen, device: kitchen_satellite}
  - {id: assist_satellite.bedroom, device: bedroom_satellite}
  - id: light.standard
    name: Standard Lamp
    area: sitting
    state: "on"
    attributes: {supported_color_modes: [brightness], brightness: 102}
  - id: light.kitchen
    name: Kitchen Spots
    area: kitchen
    state: "on"
    attributes: {supported_color_modes: [brightness], brightness: 255}
  - {id: light.utility, name: Utility Light, area: utility, state: "off"}
  - {id: light.porch, name: Porch Lantern, area: porch, state: "off"}
  - {id: light.bedroom, name: Bedroom Pendant, area: bedroom, state: "off"}
  - {id: light.landing, name: Landing Light, area: landing, state: "on"}
  - {id: light.spare, name: Spare Room Light, area: spare, state: "off"}
  - {id: switch.pond, name: Pond Pump, area: garden, state: unavailable}
  - {id: lock.front_lock, name: Front Door Lock, area: porch, state: unlocked}
  - {id: lock.back_lock, name: Back Door Lock, area: utility, state: locked}
  - {id: binary_sensor.front, name: Front Door, area: porch, state: "off", attributes: {device_class: door}}
  - id: binary_sensor.shed
    name: Shed Door
    area: shed
    state: unavailable
    attributes: {device_class: door}
  - id: binary_sensor.back
    name: Back Door
    area: utility
    state: "off"
    attributes: {device_class: door}
    history:
      - [-2, "08:00", "off"]
      - [0, "07:12", "on"]
      - [0, "07:14", "off"]
      - [0, "17:48", "on"]
      - [0, "17:51", "off"]
  - id: binary_sensor.left
    name: Sitting Room Window Left
    area: sitting
    state: "off"
    attributes: {device_class: window}
  - id: binary_sensor.right
    name: Sitting Room Window Right
    area: sitting
    state: "on"
    attributes: {device_class: window}
    history: [[-2, "09:00", "off"], [0, "15:20", "on"]]
  - id: binary_sensor.w_bedroom
    name: Bedroom Window
    area: bedroom
    state: "off"
    attributes: {device_class: window}
  - id: binary_sensor.w_spare
    name: Spare Room Window
    area: spare
    state: "off"
    attributes: {device_class: window}
  - id: cover.curtains
    name: Bedroom Curtains
    area: bedroom
    state: closed
    attributes:
      device_class: curtain
      current_position: 0
      supported_features:
        - cover.CoverEntityFeature.OPEN
        - cover.CoverEntityFeature.CLOSE
        - cover.CoverEntityFeature.SET_POSITION
  - id: fan.fan
    name: Bedroom Fan
    area: bedroom
    state: "off"
    attributes: {supported_features: [fan.FanEntityFeature.SET_SPEED]}
  - id: climate.heating
    name: Heating
    state: heat
    attributes:
      hvac_modes: ["off", heat]
      current_temperature: 19
      target_temperature: 20.5
      supported_features: [climate.ClimateEntityFeature.TURN_ON, climate.ClimateEntityFeature.TURN_OFF]
  - id: sensor.t_sitting
    name: Sitting Room Temperature
    area: sitting
    state: 21.5
    attributes: {device_class: temperature, unit_of_measurement: "°C"}
  - id: sensor.t_kitchen
    name: Kitchen Temperature
    area: kitchen
    state: 20
    attributes: {device_class: temperature, unit_of_measurement: "°C"}
  - id: sensor.t_bedroom
    name: Main Bedroom Temperature
    area: bedroom
    state: 17.5
    attributes: {device_class: temperature, unit_of_measurement: "°C"}
  - id: sensor.t_spare
    name: Spare Room Temperature
    area: spare
    state: 15
    attributes: {device_class: temperature, unit_of_measurement: "°C"}
  - id: sensor.b_smoke
    name: Smoke Alarm Battery
    area: landing
    state: 8
    attributes: {device_class: battery, unit_of_measurement: "%"}
  - id: sensor.b_bell
    name: Doorbell Battery
    area: porch
    state: 76
    attributes: {device_class: battery, unit_of_measurement: "%"}
  - id: sensor.b_lock
    name: Front Door Lock Battery
    area: porch
    state: 91
    attributes: {device_class: battery, unit_of_measurement: "%"}
  - id: media_player.speaker
    name: Sitting Room Speaker
    area: sitting
    state: playing
    attributes:
      device_class: speaker
      volume_level: 0.3
      media_title: Harbour at Dawn
      media_artist: The Tin Lanterns
      supported_features:
        - media_player.MediaPlayerEntityFeature.PLAY
        - media_player.MediaPlayerEntityFeature.PAUSE
        - media_player.MediaPlayerEntityFeature.VOLUME_SET
        - media_player.MediaPlayerEntityFeature.VOLUME_STEP
        - media_player.MediaPlayerEntityFeature.VOLUME_MUTE
        - media_player.MediaPlayerEntityFeature.NEXT_TRACK
        - media_player.MediaPlayerEntityFeature.PREVIOUS_TRACK
  - {id: person.mum, name: Mum, state: home}
  - {id: person.ewan, name: Ewan, state: not_home}
  - {id: person.isla, name: Isla, state: home}
  - id: weather.forecast
    name: Forecast
    state: cloudy
    attributes: {temperature: 11, native_temperature_unit: "°C"}
    daily:
      - [cloudy, 14, 8, 10]
      - [pouring, 12, 7, 95]
      - [sunny, 18, 6, 0]
      - [fog, 13, 5, 10]
      - [windy, 15, 9, 20]
    hourly:
      - [0, "00:00", cloudy, 11, 10]
      - [1, "05:00", pouring, 8, 95]
      - [1, "12:00", pouring, 12, 95]
      - [2, "00:00", clear-night, 6, 0]
      - [2, "08:00", sunny, 18, 0]
  - id: calendar.diary
    name: Family Diary
    attributes:
      events:
        - {summary: Chimney sweep, start: "2026-09-18 10:15", end: "2026-09-18 11:00"}
        - {summary: Ceilidh, start: "2026-09-19 19:30", end: "2026-09-19 23:00"}
        - {summary: Flu jab, start: "2026-10-06 09:00", end: "2026-10-06 09:15"}
  - id: todo.shopping
    name: Shopping List
    attributes:
      todo_items: [Oatcakes, Leeks, {summary: Marmalade, status: completed}, Firelighters]
      supported_features:
        - todo.TodoListEntityFeature.CREATE_TODO_ITEM
        - todo.TodoListEntityFeature.UPDATE_TODO_ITEM
        - todo.TodoListEntityFeature.DELETE_TODO_ITEM
