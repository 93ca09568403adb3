# The cases are model-written and model-labelled. They are for measuring: never train or tune on them.
# A semi-detached house in Germany. It is Tuesday 21 April, 18:05.
# What is unavailable here is so in each test's `setup` too, since only that state holds once loaded.
language: de
now: "2026-04-21 18:05+02:00"
areas:
  - {id: wohnzimmer, name: Wohnzimmer, floor: Erdgeschoss}
  - {id: kueche, name: Küche, floor: Erdgeschoss}
  - {id: diele, name: Diele, floor: Erdgeschoss}
  - {id: schlafzimmer, name: Schlafzimmer, floor: Obergeschoss}
  - {id: kinderzimmer, name: Kinderzimmer, floor: Obergeschoss}
  - {id: bad, name: Bad, floor: Obergeschoss}
  - {id: gaestebad, name: Gästebad, floor: Obergeschoss}
  - {id: keller, name: Keller, floor: Untergeschoss}
  - {id: garten, name: Garten}
devices:
  - {id: kueche_satellite, name: Satellit Küche, area: kueche}
  - {id: schlafzimmer_satellite, name: Satellit Schlafzimmer, area: schlafzimmer}
entities:
  - {id: assist_satellite.kueche, device: kueche_satellite}
  - {id: assist_satellite.schlafzimmer, device: schlafzimmer_satellite}
  - id: light.stehlampe
    name: Stehlampe
    area: wohnzimmer
    state: "on"
    attributes: {supported_color_modes: [brightness], brightness: 153}
  - {id: light.kueche, name: Küchenlicht, area: kueche, state: "off"}
  - {id: light.diele, name: Dielenlicht, area: diele, state: "off"}
  - {id: light.schlafzimmer, name: Leselampe, area: schlafzimmer, state: "off"}
  - {id: light.keller, name: Kellerlicht, area: keller, state: "on"}
  - {id: light.kind, name: Sternenlampe, area: kinderzimmer, state: "off"}
  - {id: switch.brunnen, name: Gartenbrunnen, area: garten, state: "off"}
  - {id: lock.haustuer, name: Haustür, area: diele, state: locked}
  - {id: lock.kellertuer, name: Kellertür, area: keller, state: unlocked}
  - id: binary_sensor.terrasse
    name: Terrassentür
    area: wohnzimmer
    state: unavailable
    attributes: {device_class: door}
  - {id: binary_sensor.f_bad, name: Fenster Bad, area: bad, state: "off", attributes: {device_class: window}}
  - id: binary_sensor.f_gaestebad
    name: Fenster Gästebad
    area: gaestebad
    state: "on"
    attributes: {device_class: window}
  - id: binary_sensor.f_kueche
    name: Fenster Küche
    area: kueche
    state: "off"
    attributes: {device_class: window}
  - id: binary_sensor.f_kind
    name: Fenster Kinderzimmer
    area: kinderzimmer
    state: "off"
    attributes: {device_class: window}
  - id: cover.r_wohn
    name: Rollladen Wohnzimmer
    area: wohnzimmer
    state: open
    attributes:
      device_class: shutter
      current_position: 35
      supported_features:
        - cover.CoverEntityFeature.OPEN
        - cover.CoverEntityFeature.CLOSE
        - cover.CoverEntityFeature.SET_POSITION
  - id: cover.r_kueche
    name: Rollladen Küche
    area: kueche
    state: open
    attributes:
      device_class: shutter
      current_position: 100
      supported_features:
        - cover.CoverEntityFeature.OPEN
        - cover.CoverEntityFeature.CLOSE
        - cover.CoverEntityFeature.SET_POSITION
  - id: cover.r_schlaf
    name: Rollladen Schlafzimmer
    area: schlafzimmer
    state: closed
    attributes:
      device_class: shutter
      current_position: 0
      supported_features:
        - cover.CoverEntityFeature.OPEN
        - cover.CoverEntityFeature.CLOSE
        - cover.CoverEntityFeature.SET_POSITION
  - id: cover.r_kind
    name: Rollladen Kinderzimmer
    area: kinderzimmer
    state: closed
    attributes:
      device_class: shutter
      current_position: 0
      supported_features:
        - cover.CoverEntityFeature.OPEN
        - cover.CoverEntityFeature.CLOSE
        - cover.CoverEntityFeature.SET_POSITION
  - id: cover.r_bad
    name: Rollladen Bad
    area: bad
    state: closed
    attributes:
      device_class: shutter
      current_position: 0
      supported_features:
        - cover.CoverEntityFeature.OPEN
        - cover.CoverEntityFeature.CLOSE
        - cover.CoverEntityFeature.SET_POSITION
  - id: climate.heizung
    name: Heizung Wohnzimmer
    area: wohnzimmer
    state: heat
    attributes:
      hvac_modes: ["off", heat]
      current_temperature: 20.5
      target_temperature: 21
      supported_features: [climate.ClimateEntityFeature.TURN_ON, climate.ClimateEntityFeature.TURN_OFF]
  - id: sensor.t_schlaf
    name: Temperatur Schlafzimmer
    area: schlafzimmer
    state: 16.5
    attributes: {device_class: temperature, unit_of_measurement: "°C"}
  - id: sensor.t_bad
    name: Temperatur Bad
    area: bad
    state: 23.5
    attributes: {device_class: temperature, unit_of_measurement: "°C"}
  - id: sensor.t_keller
    name: Temperatur Keller
    area: keller
    state: 13
    attributes: {device_class: temperature, unit_of_measurement: "°C"}
  - id: sensor.t_kind
    name: Temperatur Kinderzimmer
    area: kinderzimmer
    state: 19.8
    attributes: {device_class: temperature, unit_of_measurement: "°C"}
  - id: sensor.feuchte
    name: Luftfeuchtigkeit Keller
    area: keller
    state: 71
    attributes: {device_class: humidity, unit_of_measurement: "%"}
  - id: sensor.b_rauch
    name: Batterie Rauchmelder
    area: diele
    state: 82
    attributes: {device_class: battery, unit_of_measurement: "%"}
  - id: sensor.b_wasser
    name: Batterie Wassermelder
    area: keller
    state: 6
    attributes: {device_class: battery, unit_of_measurement: "%"}
  - id: sensor.b_klingel
    name: Batterie Klingel
    area: diele
    state: 64
    attributes: {device_class: battery, unit_of_measurement: "%"}
  - id: media_player.radio
    name: Küchenradio
    area: kueche
    state: playing
    attributes:
      device_class: speaker
      volume_level: 0.25
      media_title: Nordwind
      media_artist: Kapelle Morgentau
      supported_features:
        - media_player.MediaPlayerEntityFeature.PLAY
        - media_player.MediaPlayerEntityFeature.PAUSE
        - media_player.MediaPlayerEntityFeature.VOLUME_SET
        - media_player.MediaPlayerEntityFeature.VOLUME_STEP
        - media_player.MediaPlayerEntityFeature.VOLUME_MUTE
        - media_player.MediaPlayerEntityFeature.NEXT_TRACK
        - media_player.MediaPlayerEntityFeature.PREVIOUS_TRACK
  - {id: person.oma, name: Oma, state: home}
  - id: person.jonas
    name: Jonas
    state: home
    history: [[-2, "16:00", home], [0, "07:35", not_home], [0, "16:22", home]]
  - {id: person.lena, name: Lena, state: not_home}
  - id: weather.wetter
    name: Wetter
    state: partlycloudy
    attributes: {temperature: 14, native_temperature_unit: "°C"}
    daily:
      - [partlycloudy, 15, 6, 10]
      - [sunny, 19, 5, 0]
      - [cloudy, 16, 8, 10]
      - [rainy, 11, 7, 90]
      - [sunny, 22, 9, 0]
    hourly:
      - [0, "00:00", partlycloudy, 14, 10]
      - [0, "22:00", clear-night, 6, 0]
      - [1, "04:00", clear-night, 5, 0]
      - [1, "09:00", sunny, 19, 0]
      - [2, "00:00", cloudy, 8, 10]
  - id: calendar.familie
    name: Familienkalender
    attributes:
      events:
        - {summary: Elternabend, start: "2026-04-22 19:30", end: "2026-04-22 21:00"}
        - {summary: Sperrmüll, start: "2026-04-24 07:00", end: "2026-04-24 08:00"}
        - {summary: Chorprobe, start: "2026-04-28 18:00", end: "2026-04-28 20:00"}
  - id: todo.einkauf
    name: Einkaufsliste
    attributes:
      todo_items: [Spargel, Quark, Backpulver]
      supported_features:
        - todo.TodoListEntityFeature.CREATE_TODO_ITEM
        - todo.TodoListEntityFeature.UPDATE_TODO_ITEM
        - todo.TodoListEntityFeature.DELETE_TODO_ITEM
