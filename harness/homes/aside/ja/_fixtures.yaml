# Model-labelled, and set aside for measuring: never train or tune on it.
# A two-storey detached house in Japan, in the rainy season.
language: ja
unit_system: metric
now: 2027-06-22 18:30+09:00
areas:
  - {id: living, name: リビング, floor: 1階}
  - {id: kitchen, name: キッチン, floor: 1階}
  - {id: washitsu, name: 和室, floor: 1階}
  - {id: genkan, name: 玄関, floor: 1階}
  - {id: senmen, name: 洗面所, floor: 1階}
  - {id: bath, name: 浴室, floor: 1階}
  - {id: bedroom, name: 寝室, floor: 2階}
  - {id: kids, name: 子供部屋, floor: 2階}
  - {id: study, name: 書斎, floor: 2階}
  - {id: hall, name: 廊下, floor: 2階}
  - {id: garage, name: 車庫}
  - {id: garden, name: 庭}
devices:
  - {id: living_satellite, name: リビングの音声アシスタント, area: living}
  - {id: bedroom_satellite, name: 寝室の音声アシスタント, area: bedroom}
entities:
  - {id: assist_satellite.living, device: living_satellite}
  - {id: assist_satellite.bedroom, device: bedroom_satellite}
  - id: light.living_ceiling
    name: リビングのシーリングライト
    area: living
    state: 'on'
    attributes:
      supported_color_modes: [color_temp]
      brightness: 220
      color_temp_kelvin: 4500
      min_color_temp_kelvin: 2200
      max_color_temp_kelvin: 6500
  - id: light.floor_lamp
    name: フロアランプ
    area: living
    state: 'on'
    attributes:
      supported_color_modes: [brightness]
      brightness: 120
  - id: light.indirect
    name: 間接照明
    area: living
    state: 'on'
    attributes:
      supported_color_modes: [rgb]
      brightness: 150
      rgb_color: [255, 200, 150]
  - id: light.kitchen
    name: キッチンの照明
    area: kitchen
    state: 'on'
    attributes:
      supported_color_modes: [brightness]
      brightness: 255
  - id: light.washitsu
    name: 和室の照明
    area: washitsu
    state: 'off'
    attributes:
      supported_color_modes: [brightness]
      brightness: 200
  - {id: light.genkan, name: 玄関灯, area: genkan, state: 'off'}
  - {id: light.senmen, name: 洗面所の照明, area: senmen, state: 'on'}
  - id: light.bedroom
    name: 寝室の照明
    area: bedroom
    state: 'on'
    attributes:
      supported_color_modes: [brightness]
      brightness: 200
  - id: light.reading
    name: 読書灯
    area: bedroom
    state: 'off'
    attributes:
      supported_color_modes: [brightness]
      brightness: 100
  - id: light.kids
    name: 子供部屋の照明
    area: kids
    state: 'on'
    attributes:
      supported_color_modes: [brightness]
      brightness: 255
  - id: light.desk
    name: デスクライト
    area: study
    state: 'on'
    attributes:
      supported_color_modes: [brightness]
      brightness: 180
  - {id: light.hall, name: 廊下の照明, area: hall, state: 'off'}
  - {id: light.garden, name: ガーデンライト, area: garden, state: 'off'}
  - {id: switch.dehumidifier, name: 除湿機, area: senmen, state: 'off'}
  - {id: switch.pot, name: 電気ポット, area: kitchen, state: 'on'}
  - {id: switch.tank, name: 水槽のポンプ, area: genkan, state: 'on'}
  - {id: switch.mosquito, name: 蚊取り器, area: washitsu, state: 'off'}
  - id: fan.living_fan
    name: 扇風機
    area: living
    state: 'on'
    attributes:
      percentage: 50
      supported_features: [fan.FanEntityFeature.SET_SPEED]
  - {id: fan.vent, name: 浴室の換気扇, area: bath, state: 'off'}
  - id: cover.living_curtain
    name: リビングのカーテン
    area: living
    state: open
    attributes:
      device_class: curtain
      current_position: 100
      supported_features: [cover.CoverEntityFeature.OPEN, cover.CoverEntityFeature.CLOSE, cover.CoverEntityFeature.SET_POSITION]
  - id: cover.bedroom_curtain
    name: 寝室のカーテン
    area: bedroom
    state: open
    attributes:
      device_class: curtain
      current_position: 100
      supported_features: [cover.CoverEntityFeature.OPEN, cover.CoverEntityFeature.CLOSE, cover.CoverEntityFeature.SET_POSITION]
  - id: cover.study_blind
    name: 書斎のブラインド
    area: study
    state: closed
    attributes:
      device_class: blind
      current_position: 0
      supported_features: [cover.CoverEntityFeature.OPEN, cover.CoverEntityFeature.CLOSE, cover.CoverEntityFeature.SET_POSITION]
  - id: cover.shutter
    name: 車庫のシャッター
    area: garage
    state: open
    attributes: {device_class: garage}
  - {id: lock.front, name: 玄関の鍵, area: genkan, state: unlocked}
  - {id: lock.back, name: 勝手口の鍵, area: kitchen, state: locked}
  - id: climate.living_ac
    name: リビングのエアコン
    area: living
    state: cool
    attributes:
      hvac_modes: ['off', cool, heat, dry]
      current_temperature: 28
      target_temperature: 27
      supported_features: [climate.ClimateEntityFeature.TURN_ON, climate.ClimateEntityFeature.TURN_OFF]
  - id: climate.bedroom_ac
    name: 寝室のエアコン
    area: bedroom
    state: 'off'
    attributes:
      hvac_modes: ['off', cool, heat, dry]
      current_temperature: 29
      target_temperature: 26
      supported_features: [climate.ClimateEntityFeature.TURN_ON, climate.ClimateEntityFeature.TURN_OFF]
  - id: climate.study_ac
    name: 書斎のエアコン
    area: study
    state: cool
    attributes:
      hvac_modes: ['off', cool, heat, dry]
      current_temperature: 25
      target_temperature: 25
      supported_features: [climate.ClimateEntityFeature.TURN_ON, climate.ClimateEntityFeature.TURN_OFF]
  - id: media_player.tv
    name: テレビ
    area: living
    state: playing
    attributes:
      device_class: tv
      volume_level: 0.3
      supported_features: [media_player.MediaPlayerEntityFeature.PLAY, media_player.MediaPlayerEntityFeature.PAUSE,
        media_player.MediaPlayerEntityFeature.VOLUME_SET, media_player.MediaPlayerEntityFeature.VOLUME_STEP, media_player.MediaPlayerEntityFeature.VOLUME_MUTE,
        media_player.MediaPlayerEntityFeature.TURN_ON, media_player.MediaPlayerEntityFeature.TURN_OFF]
  - id: media_player.speaker
    name: 寝室のスピーカー
    area: bedroom
    state: playing
    attributes:
      device_class: speaker
      volume_level: 0.3
      supported_features: [media_player.MediaPlayerEntityFeature.PLAY, media_player.MediaPlayerEntityFeature.PAUSE,
        media_player.MediaPlayerEntityFeature.VOLUME_SET, media_player.MediaPlayerEntityFeature.VOLUME_STEP, media_player.MediaPlayerEntityFeature.VOLUME_MUTE,
        media_player.MediaPlayerEntityFeature.TURN_ON, media_player.MediaPlayerEntityFeature.TURN_OFF, media_player.MediaPlayerEntityFeature.NEXT_TRACK,
        media_player.MediaPlayerEntityFeature.PREVIOUS_TRACK]
  - id: vacuum.robot
    name: ロボット掃除機
    area: living
    state: docked
    attributes:
      supported_features: [vacuum.VacuumEntityFeature.START, vacuum.VacuumEntityFeature.PAUSE, vacuum.VacuumEntityFeature.STOP,
        vacuum.VacuumEntityFeature.RETURN_HOME, vacuum.VacuumEntityFeature.STATE]
  - id: sensor.outdoor
    name: 外気温
    area: garden
    state: 29
    attributes: {device_class: temperature, unit_of_measurement: °C}
  - id: sensor.humidity
    name: 洗面所の湿度
    area: senmen
    state: 78
    attributes: {device_class: humidity, unit_of_measurement: '%'}
  - id: sensor.kids_temperature
    name: 子供部屋の温度
    area: kids
    state: 26
    attributes: {device_class: temperature, unit_of_measurement: °C}
  - id: binary_sensor.washer
    name: 洗濯機
    area: senmen
    state: 'on'
    attributes: {device_class: running}
  - id: binary_sensor.washitsu_window
    name: 和室の窓
    area: washitsu
    state: 'on'
    attributes: {device_class: window}
  - {id: person.haruka, name: はるか, state: home}
  - id: todo.shopping
    name: 買い物リスト
    attributes:
      todo_items: [豆腐, 麦茶, 洗剤]
      supported_features: [todo.TodoListEntityFeature.CREATE_TODO_ITEM, todo.TodoListEntityFeature.UPDATE_TODO_ITEM,
        todo.TodoListEntityFeature.DELETE_TODO_ITEM]
