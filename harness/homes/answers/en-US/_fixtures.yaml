# The cases are model-written and model-labelled. They are for measuring: never train or tune on them.
# A house in Minnesota. It is Tuesday 10 February, 07:25.
# What is unavailable here is so in each test's `setup` too, since only that state holds once loaded.
language: en
unit_system: us_customary
now: "2026-02-10 07:25-06:00"
areas:
  - {id: den, name: Den, floor: Basement}
  - {id: workshop, name: Workshop, floor: Basement}
  - {id: living, name: Living Room, floor: Main Floor}
  - {id: kitchen, name: Kitchen, floor: Main Floor}
  - {id: mudroom, name: Mudroom, floor: Main Floor}
  - {id: primary, name: Primary Bedroom, floor: Upstairs}
  - {id: kids, name: Kids' Room, floor: Upstairs}
  - {id: bath, name: Bathroom, floor: Upstairs}
  - {id: garage, name: Garage}
  - {id: yard, name: Backyard}
devices:
  - {id: kitchen_satellite, name: Kitchen Voice, area: kitchen}
  - {id: primary_satellite, name: Primary Bedroom Voice, area: primary}
entities:
  - {id: assist_satellite.kitchen, device: kitchen_satellite}
  - {id: assist_satellite.primary, device: primary_satellite}
  - id: light.den
    name: Den Sconces
    area: den
    state: "on"
    attributes: {supported_color_modes: [brightness], brightness: 153}
  - {id: light.workshop, name: Workshop Light, area: workshop, state: "off"}
  - id: light.living
    name: Living Room Lamp
    area: living
    state: "off"
    attributes: {supported_color_modes: [brightness], brightness: 200}
  - {id: light.kitchen, name: Kitchen Cans, area: kitchen, state: "off"}
  - {id: light.mudroom, name: Mudroom Light, area: mudroom, state: "off"}
  - {id: light.primary, name: Primary Bedroom Light, area: primary, state: "off"}
  - {id: light.vanity, name: Vanity Light, area: bath, state: "on"}
  - {id: light.kids, name: Kids' Room Light, area: kids, state: "off"}
  - {id: switch.heater, name: Space Heater, area: workshop, state: "on"}
  - {id: switch.coffee, name: Coffee Maker, area: kitchen, state: "off"}
  - {id: switch.curling, name: Curling Iron, area: bath, state: unavailable}
  - {id: lock.front, name: Front Door, area: living, state: locked}
  - {id: lock.side, name: Mudroom Door, area: mudroom, state: locked}
  - {id: lock.patio, name: Patio Door, area: kitchen, state: locked}
  - {id: cover.g1, name: Garage Door 1, area: garage, state: closed, attributes: {device_class: garage}}
  - {id: cover.g2, name: Garage Door 2, area: garage, state: open, attributes: {device_class: garage}}
  - id: cover.s_living
    name: Living Room Shade
    area: living
    state: open
    attributes:
      device_class: shade
      current_position: 65
      supported_features:
        - cover.CoverEntityFeature.OPEN
        - cover.CoverEntityFeature.CLOSE
        - cover.CoverEntityFeature.SET_POSITION
  - id: cover.s_primary
    name: Primary Bedroom Shade
    area: primary
    state: closed
    attributes:
      device_class: shade
      current_position: 0
      supported_features:
        - cover.CoverEntityFeature.OPEN
        - cover.CoverEntityFeature.CLOSE
        - cover.CoverEntityFeature.SET_POSITION
  - id: cover.s_kids
    name: Kids' Room Shade
    area: kids
    state: closed
    attributes:
      device_class: shade
      current_position: 0
      supported_features:
        - cover.CoverEntityFeature.OPEN
        - cover.CoverEntityFeature.CLOSE
        - cover.CoverEntityFeature.SET_POSITION
  - id: climate.thermostat
    name: Thermostat
    area: living
    state: heat
    attributes:
      hvac_modes: ["off", heat, cool]
      current_temperature: 67
      target_temperature: 71
      temperature_unit: "°F"
      supported_features: [climate.ClimateEntityFeature.TURN_ON, climate.ClimateEntityFeature.TURN_OFF]
  - id: sensor.t_den
    name: Den Temperature
    area: den
    state: 61
    attributes: {device_class: temperature, unit_of_measurement: "°F"}
  - id: sensor.t_primary
    name: Primary Bedroom Temperature
    area: primary
    state: 69
    attributes: {device_class: temperature, unit_of_measurement: "°F"}
  - id: sensor.t_kids
    name: Kids' Room Temperature
    area: kids
    state: 72
    attributes: {device_class: temperature, unit_of_measurement: "°F"}
  - id: sensor.t_out
    name: Outdoor Temperature
    area: yard
    state: 12
    attributes: {device_class: temperature, unit_of_measurement: "°F"}
    history:
      - [-2, "12:00", 33]
      - [-2, "22:00", 18]
      - [-1, "05:00", 9]
      - [-1, "14:00", 27]
      - [-1, "21:00", 16]
      - [0, "04:00", 4]
      - [0, "07:00", 12]
  - id: sensor.h_bath
    name: Bathroom Humidity
    area: bath
    state: 63
    attributes: {device_class: humidity, unit_of_measurement: "%"}
  - id: binary_sensor.sump
    name: Sump Leak Sensor
    area: workshop
    state: unavailable
    attributes: {device_class: moisture}
  - id: sensor.b_patio
    name: Patio Door Battery
    area: kitchen
    state: 44
    attributes: {device_class: battery, unit_of_measurement: "%"}
  - id: sensor.b_mailbox
    name: Mailbox Sensor Battery
    state: 11
    attributes: {device_class: battery, unit_of_measurement: "%"}
  - id: sensor.b_tablet
    name: Tablet Battery
    area: kitchen
    state: 87
    attributes: {device_class: battery, unit_of_measurement: "%"}
  - id: media_player.tv
    name: Den TV
    area: den
    state: "off"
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
  - id: media_player.speaker
    name: Kitchen Speaker
    area: kitchen
    state: idle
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
  - {id: person.dad, name: Dad, state: not_home, history: [[-2, "17:00", home], [0, "06:10", not_home]]}
  - {id: person.mom, name: Mom, state: home}
  - {id: person.emma, name: Emma, state: home}
  - id: weather.forecast
    name: Forecast
    state: cloudy
    attributes: {temperature: 12, native_temperature_unit: "°F"}
    daily:
      - [cloudy, 23, 4, 10]
      - [snowy, 29, 17, 90]
      - [sunny, 19, 2, 0]
      - [partlycloudy, 36, 14, 10]
      - [cloudy, 31, 20, 20]
    hourly:
      - [0, "00:00", cloudy, 12, 10]
      - [0, "12:00", cloudy, 23, 10]
      - [1, "00:00", snowy, 17, 90]
      - [1, "12:00", snowy, 29, 90]
      - [2, "00:00", clear-night, 2, 0]
  - id: calendar.family
    name: Family
    attributes:
      events:
        - {summary: Hockey practice, start: "2026-02-10 17:30", end: "2026-02-10 18:45"}
        - {summary: Orthodontist, start: "2026-02-12 15:40", end: "2026-02-12 16:10"}
        - {summary: Oil change, start: "2026-02-20 08:00", end: "2026-02-20 09:00"}
  - id: todo.groceries
    name: Groceries
    attributes:
      todo_items: [Tortillas, Half and half, Cilantro, Bagels]
      supported_features:
        - todo.TodoListEntityFeature.CREATE_TODO_ITEM
        - todo.TodoListEntityFeature.UPDATE_TODO_ITEM
        - todo.TodoListEntityFeature.DELETE_TODO_ITEM
  - id: todo.hardware
    name: Hardware Store
    attributes:
      todo_items: [Furnace filter, Ice melt]
      supported_features:
        - todo.TodoListEntityFeature.CREATE_TODO_ITEM
        - todo.TodoListEntityFeature.UPDATE_TODO_ITEM
        - todo.TodoListEntityFeature.DELETE_TODO_ITEM
