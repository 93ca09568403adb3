# The cases are model-written and model-labelled. They are for measuring: never train or tune on them.
# A two-storey house in Japan. It is Wednesday 7 October, 21:10.
# Japanese has no spaces, so a phrase of a reply is meant to match wherever it stands.
# What is unavailable here is so in each test's `setup` too, since only that state holds once loaded.
language: ja
now: "2026-10-07 21:10+09:00"
areas:
  - {id: living, name: リビング, floor: "1階"}
  - {id: kitchen, name: キッチン, floor: "1階"}
  - {id: genkan, name: 玄関, floor: "1階"}
  - {id: washitsu, name: 和室, floor: "1階"}
  - {id: senmen, name: 洗面所, floor: "1階"}
  - {id: shinshitsu, name: 寝室, floor: "2階"}
  - {id: kodomo, name: 子供部屋, floor: "2階"}
  - {id: shosai, name: 書斎, floor: "2階"}
  - {id: niwa, name: 庭}
devices:
  - {id: living_satellite, name: リビングのサテライト, area: living}
  - {id: shinshitsu_satellite, name: 寝室のサテライト, area: shinshitsu}
entities:
  - {id: assist_satellite.living, device: living_satellite}
  - {id: assist_satellite.shinshitsu, device: shinshitsu_satellite}
  - id: light.living
    name: リビングの照明
    area: living
    state: "on"
    attributes: {supported_color_modes: [brightness], brightness: 153}
  - {id: light.kitchen, name: キッチンの照明, area: kitchen, state: "on"}
  - {id: light.genkan, name: 玄関灯, area: genkan, state: "on"}
  - {id: light.washitsu, name: 和室の照明, area: washitsu, state: "off"}
  - {id: light.senmen, name: 洗面所の照明, area: senmen, state: "on"}
  - {id: light.shinshitsu, name: 寝室の照明, area: shinshitsu, state: "off"}
  - {id: light.kodomo, name: 子供部屋の照明, area: kodomo, state: "off"}
  - id: light.shosai
    name: 書斎のスタンド
    area: shosai
    state: "on"
    attributes: {supported_color_modes: [brightness], brightness: 200}
  - {id: switch.kashitsuki, name: 加湿器, area: shinshitsu, state: "off"}
  - {id: lock.genkan_kagi, name: 玄関の鍵, area: genkan, state: locked}
  - {id: lock.katteguchi, name: 勝手口の鍵, area: kitchen, state: unavailable}
  - id: binary_sensor.higashi
    name: 和室の窓 東
    area: washitsu
    state: "off"
    attributes: {device_class: window}
  - {id: binary_sensor.nishi, name: 和室の窓 西, area: washitsu, state: "on", attributes: {device_class: window}}
  - id: binary_sensor.m_shinshitsu
    name: 寝室の窓
    area: shinshitsu
    state: "off"
    attributes: {device_class: window}
  - id: binary_sensor.door
    name: 玄関ドア
    area: genkan
    state: "off"
    attributes: {device_class: door}
    history:
      - [-2, "20:00", "off"]
      - [0, "07:50", "on"]
      - [0, "07:51", "off"]
      - [0, "18:37", "on"]
      - [0, "18:38", "off"]
  - id: climate.aircon
    name: リビングのエアコン
    area: living
    state: cool
    attributes:
      hvac_modes: ["off", cool, heat, dry]
      current_temperature: 25
      target_temperature: 27
      supported_features: [climate.ClimateEntityFeature.TURN_ON, climate.ClimateEntityFeature.TURN_OFF]
  - id: sensor.t_shinshitsu
    name: 寝室の温度
    area: shinshitsu
    state: 22.5
    attributes: {device_class: temperature, unit_of_measurement: "°C"}
  - id: sensor.t_kodomo
    name: 子供部屋の温度
    area: kodomo
    state: 23.8
    attributes: {device_class: temperature, unit_of_measurement: "°C"}
  - id: sensor.t_shosai
    name: 書斎の温度
    area: shosai
    state: 26.4
    attributes: {device_class: temperature, unit_of_measurement: "°C"}
  - id: sensor.t_washitsu
    name: 和室の温度
    area: washitsu
    state: 21
    attributes: {device_class: temperature, unit_of_measurement: "°C"}
  - id: sensor.h_senmen
    name: 洗面所の湿度
    area: senmen
    state: 74
    attributes: {device_class: humidity, unit_of_measurement: "%"}
  - id: sensor.b_kasai
    name: 火災報知器の電池
    area: kitchen
    state: 90
    attributes: {device_class: battery, unit_of_measurement: "%"}
  - id: sensor.b_interphone
    name: インターホンの電池
    area: genkan
    state: 5
    attributes: {device_class: battery, unit_of_measurement: "%"}
  - id: sensor.b_kagi
    name: 玄関の鍵の電池
    area: genkan
    state: 68
    attributes: {device_class: battery, unit_of_measurement: "%"}
  - id: media_player.speaker
    name: リビングのスピーカー
    area: living
    state: playing
    attributes:
      device_class: speaker
      volume_level: 0.2
      media_title: 秋の散歩道
      media_artist: 月見楽団
      supported_features:
        - media_player.MediaPlayerEntityFeature.PLAY
        - media_player.MediaPlayerEntityFeature.PAUSE
        - media_player.MediaPlayerEntityFeature.VOLUME_SET
        - media_player.MediaPlayerEntityFeature.VOLUME_STEP
        - media_player.MediaPlayerEntityFeature.VOLUME_MUTE
        - media_player.MediaPlayerEntityFeature.NEXT_TRACK
        - media_player.MediaPlayerEntityFeature.PREVIOUS_TRACK
  - {id: person.haha, name: お母さん, state: home}
  - {id: person.chichi, name: お父さん, state: not_home}
  - {id: person.sobo, name: おばあちゃん, state: home}
  - id: weather.tenki
    name: 天気
    state: cloudy
    attributes: {temperature: 19, native_temperature_unit: "°C"}
    daily: [[cloudy, 24, 17, 20], [rainy, 20, 16, 90], [sunny, 26, 15, 0], [partlycloudy, 23, 14, 10]]
    hourly:
      - [0, "00:00", cloudy, 19, 20]
      - [1, "05:00", rainy, 16, 90]
      - [1, "12:00", rainy, 20, 90]
      - [2, "00:00", clear-night, 15, 0]
      - [2, "09:00", sunny, 26, 0]
  - id: calendar.yotei
    name: 家族の予定
    attributes:
      events:
        - {summary: 歯医者, start: "2026-10-08 16:00", end: "2026-10-08 16:30"}
        - {summary: 運動会, start: "2026-10-10 09:00", end: "2026-10-10 14:00"}
        - {summary: 町内会, start: "2026-10-18 10:00", end: "2026-10-18 11:00"}
  - id: todo.kaimono
    name: 買い物リスト
    attributes:
      todo_items: [納豆, みりん, ラップ]
      supported_features:
        - todo.TodoListEntityFeature.CREATE_TODO_ITEM
        - todo.TodoListEntityFeature.UPDATE_TODO_ITEM
        - todo.TodoListEntityFeature.DELETE_TODO_ITEM
