# Model-labelled. A two-storey house in Japan, on a Thursday evening in October.
# Set aside: do not read these cases to improve the agent.
language: ja
now: "2026-10-15 20:00+09:00"
time_zone: Asia/Tokyo
areas:
  - {id: genkan, name: 玄関, floor: 1階}
  - {id: kitchen, name: キッチン, floor: 1階}
  - {id: living, name: リビング, floor: 1階}
  - {id: senmenjo, name: 洗面所, floor: 1階}
  - {id: shinshitsu, name: 寝室, floor: 2階}
  - {id: shosai, name: 書斎, floor: 2階}
  - {id: garage, name: ガレージ}
  - {id: niwa, name: 庭}
devices:
  - {id: living_satellite, name: リビングのサテライト, area: living}
  - {id: shinshitsu_satellite, name: 寝室のサテライト, area: shinshitsu}
  - {id: shosai_satellite, name: 書斎のサテライト, area: shosai}
  - {id: misaki_phone, name: 美咲のスマホ}
  - {id: kenta_phone, name: 健太のスマホ}
entities:
  - {id: assist_satellite.living, device: living_satellite}
  - {id: assist_satellite.shinshitsu, device: shinshitsu_satellite}
  - {id: assist_satellite.shosai, device: shosai_satellite}
  - {id: device_tracker.misaki_phone, name: 美咲のスマホ, device: misaki_phone, state: home}
  - {id: notify.misaki_phone, name: 美咲のスマホ, device: misaki_phone}
  - {id: person.misaki, name: 美咲, state: home, trackers: [device_tracker.misaki_phone]}
  - {id: device_tracker.kenta_phone, name: 健太のスマホ, device: kenta_phone, state: not_home}
  - {id: notify.kenta_phone, name: 健太のスマホ, device: kenta_phone}
  - {id: person.kenta, name: 健太, state: not_home, trackers: [device_tracker.kenta_phone]}
  - {id: light.genkan, name: 玄関の照明, area: genkan, state: 'off'}
  - id: light.kitchen
    name: キッチンの照明
    area: kitchen
    state: "on"
    attributes: {supported_color_modes: [brightness], brightness: 230}
  - id: light.living
    name: リビングの照明
    area: living
    state: "on"
    attributes: {supported_color_modes: [brightness], brightness: 204}
  - id: light.floor_lamp
    name: フロアランプ
    area: living
    state: "off"
    attributes: {supported_color_modes: [brightness], brightness: 128}
  - id: light.dokusho_lamp
    name: 読書ランプ
    area: shinshitsu
    state: "off"
    attributes: {supported_color_modes: [brightness], brightness: 153}
  - id: light.shosai
    name: 書斎の照明
    area: shosai
    state: "on"
    attributes: {supported_color_modes: [brightness], brightness: 255}
  - {id: light.senmenjo, name: 洗面所の照明, area: senmenjo, state: 'off'}
  - {id: light.montou, name: 門灯, area: niwa, state: 'off'}
  - {id: switch.coffee, name: コーヒーメーカー, area: kitchen, state: 'off'}
  - {id: switch.table_heater, name: テーブルヒーター, area: living, state: 'off'}
  - {id: switch.ashimoto_heater, name: 足元ヒーター, area: senmenjo, state: 'off'}
  - id: fan.circulator
    name: サーキュレーター
    area: shinshitsu
    state: "off"
    attributes: {supported_features: [fan.FanEntityFeature.SET_SPEED]}
  - {id: lock.genkan, name: 玄関の鍵, area: genkan, state: locked}
  - {id: lock.katteguchi, name: 勝手口の鍵, area: kitchen, state: locked}
  - id: cover.garage
    name: ガレージのシャッター
    area: garage
    state: "closed"
    attributes: {device_class: garage}
  - id: cover.shinshitsu
    name: 寝室のブラインド
    area: shinshitsu
    state: "closed"
    attributes: &blind
      device_class: blind
      supported_features:
        - cover.CoverEntityFeature.OPEN
        - cover.CoverEntityFeature.CLOSE
        - cover.CoverEntityFeature.SET_POSITION
  - id: cover.living
    name: リビングのブラインド
    area: living
    state: "open"
    attributes: *blind
  - id: climate.aircon
    name: エアコン
    area: living
    state: "heat"
    attributes:
      hvac_modes: ["off", heat, cool, auto]
      current_temperature: 21.5
      target_temperature: 22
      supported_features:
        - climate.ClimateEntityFeature.TURN_ON
        - climate.ClimateEntityFeature.TURN_OFF
  - id: sensor.shosai_ondo
    name: 書斎の温度
    area: shosai
    state: "19"
    attributes: {device_class: temperature, unit_of_measurement: °C}
  - id: sensor.niwa_ondo
    name: 庭の温度
    area: niwa
    state: "15"
    attributes: {device_class: temperature, unit_of_measurement: °C}
  - id: sensor.sentakuki
    name: 洗濯機
    area: senmenjo
    state: "running"
    attributes: {device_class: enum, options: [running, finished]}
  - id: binary_sensor.genkan_jinkan
    name: 玄関の人感センサー
    area: genkan
    state: "off"
    attributes: {device_class: motion}
  - id: media_player.kitchen
    name: キッチンのスピーカー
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
  - id: media_player.living
    name: リビングのスピーカー
    area: living
    state: "idle"
    attributes: *speaker
  - id: media_player.shinshitsu
    name: 寝室のスピーカー
    area: shinshitsu
    state: "idle"
    attributes: *speaker
  - id: media_player.tv
    name: テレビ
    area: living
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
    name: 天気
    state: "sunny"
    attributes: {temperature: 15, native_temperature_unit: °C, humidity: 62}
    daily:  # From today: condition, high, low, chance of rain.
      - [sunny, 23, 12, 0]
      - [cloudy, 20, 13, 30]
      - [rainy, 17, 14, 90]
      - [partlycloudy, 21, 11, 10]
      - [sunny, 24, 10, 0]
  - id: todo.kaimono
    name: 買い物リスト
    attributes:
      todo_items: [低脂肪牛乳, 絹ごし豆腐, 食器用洗剤, 長ねぎ, 単三電池]
      supported_features:
        - todo.TodoListEntityFeature.CREATE_TODO_ITEM
        - todo.TodoListEntityFeature.UPDATE_TODO_ITEM
        - todo.TodoListEntityFeature.DELETE_TODO_ITEM
  - id: todo.yarukoto
    name: やることリスト
    attributes:
      todo_items: [歯医者を予約する, 回覧板を回す, クリーニングを受け取る, 町内会費を払う]
      supported_features:
        - todo.TodoListEntityFeature.CREATE_TODO_ITEM
        - todo.TodoListEntityFeature.UPDATE_TODO_ITEM
        - todo.TodoListEntityFeature.DELETE_TODO_ITEM
library:
  artists:
    スピッツ:
      ハチミツ: [ロビンソン, 涙がキラリ, 愛のことば]
    宇多田ヒカル:
      First Love: [Automatic, First Love]
    あいみょん:
      瞬間的シックスセンス: [マリーゴールド, 今夜このまま]
  playlists: [朝のラジオ, 休日ドライブ, 作業用ジャズ]
