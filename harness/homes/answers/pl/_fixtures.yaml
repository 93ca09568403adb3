# The cases are model-written and model-labelled. They are for measuring: never train or tune on them.
# A house by a lake in Poland. It is Saturday 23 May, 11:40.
# What is unavailable here is so in each test's `setup` too, since only that state holds once loaded.
language: pl
now: "2026-05-23 11:40+02:00"
areas:
  - {id: salon, name: Salon, floor: Parter}
  - {id: kuchnia, name: Kuchnia, floor: Parter}
  - {id: sien, name: Sień, floor: Parter}
  - {id: kotlownia, name: Kotłownia, floor: Parter}
  - {id: sypialnia, name: Sypialnia, floor: Poddasze}
  - {id: goscinny, name: Pokój gościnny, floor: Poddasze}
  - {id: lazienka, name: Łazienka, floor: Poddasze}
  - {id: ogrod, name: Ogród}
  - {id: altana, name: Altana}
devices:
  - {id: kuchnia_satellite, name: Satelita Kuchnia, area: kuchnia}
  - {id: sypialnia_satellite, name: Satelita Sypialnia, area: sypialnia}
entities:
  - {id: assist_satellite.kuchnia, device: kuchnia_satellite}
  - {id: assist_satellite.sypialnia, device: sypialnia_satellite}
  - id: light.kinkiet
    name: Kinkiet
    area: salon
    state: "on"
    attributes: {supported_color_modes: [brightness], brightness: 204}
  - {id: light.kuchnia, name: Lampa w kuchni, area: kuchnia, state: "off"}
  - {id: light.sien, name: Światło w sieni, area: sien, state: "off"}
  - {id: light.sypialnia, name: Lampka nocna, area: sypialnia, state: "off"}
  - {id: light.altana, name: Lampion w altanie, area: altana, state: "off"}
  - id: switch.pompa
    name: Pompa ogrodowa
    area: ogrod
    state: "on"
    history: [[-2, "10:00", "off"], [0, "09:25", "on"]]
  - {id: switch.bojler, name: Bojler, area: kotlownia, state: "off"}
  - {id: lock.przod, name: Drzwi frontowe, area: sien, state: locked}
  - {id: lock.kotlownia, name: Drzwi do kotłowni, area: kotlownia, state: unlocked}
  - id: binary_sensor.furtka
    name: Furtka
    area: ogrod
    state: unavailable
    attributes: {device_class: door}
  - id: binary_sensor.polnocne
    name: Okno dachowe północne
    area: sypialnia
    state: "on"
    attributes: {device_class: window}
  - id: binary_sensor.poludniowe
    name: Okno dachowe południowe
    area: sypialnia
    state: "off"
    attributes: {device_class: window}
  - id: binary_sensor.o_kuchnia
    name: Okno w kuchni
    area: kuchnia
    state: "on"
    attributes: {device_class: window}
  - id: binary_sensor.o_salon
    name: Okno w salonie
    area: salon
    state: "off"
    attributes: {device_class: window}
  - id: binary_sensor.o_lazienka
    name: Okno w łazience
    area: lazienka
    state: "on"
    attributes: {device_class: window}
  - id: climate.termostat
    name: Termostat
    area: salon
    state: "off"
    attributes:
      hvac_modes: ["off", heat]
      current_temperature: 21
      target_temperature: 20
      supported_features: [climate.ClimateEntityFeature.TURN_ON, climate.ClimateEntityFeature.TURN_OFF]
  - id: sensor.t_sypialnia
    name: Temperatura w sypialni
    area: sypialnia
    state: 24.5
    attributes: {device_class: temperature, unit_of_measurement: "°C"}
  - id: sensor.t_goscinny
    name: Temperatura w pokoju gościnnym
    area: goscinny
    state: 22
    attributes: {device_class: temperature, unit_of_measurement: "°C"}
  - id: sensor.t_kuchnia
    name: Temperatura w kuchni
    area: kuchnia
    state: 20.5
    attributes: {device_class: temperature, unit_of_measurement: "°C"}
  - id: sensor.t_ogrod
    name: Temperatura w ogrodzie
    area: ogrod
    state: 18
    attributes: {device_class: temperature, unit_of_measurement: "°C"}
    history:
      - [-2, "04:00", 2]
      - [-2, "20:00", 12]
      - [-1, "04:00", 6.5]
      - [-1, "14:00", 21]
      - [-1, "22:00", 11]
      - [0, "04:00", 8]
      - [0, "11:00", 18]
  - id: sensor.b_czad
    name: Bateria czujnika czadu
    area: kotlownia
    state: 7
    attributes: {device_class: battery, unit_of_measurement: "%"}
  - id: sensor.b_dzwonek
    name: Bateria dzwonka
    area: sien
    state: 69
    attributes: {device_class: battery, unit_of_measurement: "%"}
  - id: sensor.b_kosiarka
    name: Bateria kosiarki
    area: ogrod
    state: 100
    attributes: {device_class: battery, unit_of_measurement: "%"}
  - id: media_player.wieza
    name: Wieża
    area: salon
    state: playing
    attributes:
      device_class: speaker
      volume_level: 0.45
      media_title: Mgła nad jeziorem
      media_artist: Kapela Trzcina
      supported_features:
        - media_player.MediaPlayerEntityFeature.PLAY
        - media_player.MediaPlayerEntityFeature.PAUSE
        - media_player.MediaPlayerEntityFeature.VOLUME_SET
        - media_player.MediaPlayerEntityFeature.VOLUME_STEP
        - media_player.MediaPlayerEntityFeature.VOLUME_MUTE
        - media_player.MediaPlayerEntityFeature.NEXT_TRACK
        - media_player.MediaPlayerEntityFeature.PREVIOUS_TRACK
  - {id: person.dziadek, name: Dziadek, state: home}
  - {id: person.kasia, name: Kasia, state: not_home}
  - {id: person.michal, name: Michał, state: not_home}
  - id: weather.pogoda
    name: Pogoda
    state: sunny
    attributes: {temperature: 18, native_temperature_unit: "°C"}
    daily: [[sunny, 22, 8, 0], [cloudy, 17, 10, 10], [rainy, 14, 9, 90], [sunny, 26, 12, 0]]
    hourly:
      - [0, "00:00", sunny, 18, 0]
      - [0, "14:00", sunny, 22, 0]
      - [0, "19:00", partlycloudy, 15, 0]
      - [0, "23:00", cloudy, 10, 10]
      - [1, "12:00", cloudy, 17, 10]
      - [2, "00:00", rainy, 9, 90]
  - id: calendar.kalendarz
    name: Kalendarz
    attributes:
      events:
        - {summary: Ognisko, start: "2026-05-23 19:00", end: "2026-05-23 23:00"}
        - {summary: Spływ kajakowy, start: "2026-05-24 09:30", end: "2026-05-24 15:00"}
        - {summary: Kominiarz, start: "2026-05-28 12:00", end: "2026-05-28 13:00"}
  - id: todo.zakupy
    name: Zakupy
    attributes:
      todo_items: [Kiełbasa, Musztarda, Węgiel]
      supported_features:
        - todo.TodoListEntityFeature.CREATE_TODO_ITEM
        - todo.TodoListEntityFeature.UPDATE_TODO_ITEM
        - todo.TodoListEntityFeature.DELETE_TODO_ITEM
