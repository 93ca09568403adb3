# The home for MASSIVE's orders. A name is given in each language of `locales`, in that order.
locales: [en-US, de-DE, es-ES, pl-PL, ja-JP]
areas:
  - {id: living_room, name: [Living Room, Wohnzimmer, Salón, Salon, リビング]}
  - {id: kitchen, name: [Kitchen, Küche, Cocina, Kuchnia, キッチン]}
  - {id: hall, name: [Hall, Flur, Pasillo, Przedpokój, 玄関]}
  - {id: bedroom, name: [Bedroom, Schlafzimmer, Dormitorio, Sypialnia, 寝室]}
  - {id: closet, name: [Closet, Wandschrank, Armario, Szafa, クローゼット]}
  - {id: bathroom, name: [Bathroom, Bad, Baño, Łazienka, 浴室]}
  - {id: study, name: [Study, Arbeitszimmer, Despacho, Gabinet, 書斎]}
  - {id: outside, name: [Outside, Außen, Exterior, Na zewnątrz, 屋外]}
devices:
  - {id: satellite, name: Home Assistant Voice, area: living_room}
  - {id: roomba, name: Roomba i7, area: hall, info: {manufacturer: iRobot, model: Roomba i7}}
  - {id: wemo, name: Wemo Mini, area: study, info: {manufacturer: Belkin, model: Wemo Mini}}
entities:
  - id: light.ceiling
    name: [Ceiling Light, Deckenlicht, Luz de techo, Światło sufitowe, シーリングライト]
    area: living_room
    attributes: &coloured {supported_color_modes: [rgb], rgb_color: [255, 200, 120], brightness: 128}
  - id: light.floor_lamp
    name: [Floor Lamp, Stehlampe, Lámpara de pie, Lampa stojąca, フロアランプ]
    area: living_room
    attributes: *coloured
  - id: light.kitchen
    name: [Kitchen Light, Küchenlicht, Luz de la cocina, Światło w kuchni, キッチンの照明]
    area: kitchen
    attributes: &dimmable {supported_color_modes: [brightness], brightness: 128}
  - id: light.hall
    name: [Hall Light, Flurlicht, Luz del pasillo, Światło w przedpokoju, 玄関の照明]
    area: hall
    attributes: *dimmable
  - id: light.bedroom
    name: [Bedroom Light, Schlafzimmerlicht, Luz del dormitorio, Światło w sypialni, 寝室の照明]
    area: bedroom
    attributes: *coloured
  - id: light.bedside
    name: [Bedside Lamp, Nachttischlampe, Lámpara de noche, Lampka nocna, ベッドサイドランプ]
    area: bedroom
    attributes: *dimmable
  - id: light.closet
    name: [Closet Light, Schranklicht, Luz del armario, Światło w szafie, クローゼットの照明]
    area: closet
    attributes: *dimmable
  - id: light.bathroom
    name: [Bathroom Light, Badlicht, Luz del baño, Światło w łazience, 浴室の照明]
    area: bathroom
    attributes: *dimmable
  - id: light.desk
    name: [Desk Lamp, Schreibtischlampe, Flexo, Lampka na biurku, デスクライト]
    area: study
    attributes: *dimmable
  - id: light.porch
    name: [Porch Light, Haustürleuchte, Luz del porche, Lampa na ganku, ポーチライト]
    area: outside
    state: "off"
  - id: light.patio
    name: [Patio Light, Terrassenlicht, Luz de la terraza, Lampa na tarasie, テラスの照明]
    area: outside
    state: "off"
  - id: media_player.speaker
    name: [Speaker, Lautsprecher, Altavoz, Głośnik, スピーカー]
    area: living_room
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
  - id: media_player.tv
    name: [TV, Fernseher, Televisor, Telewizor, テレビ]
    area: bedroom
    state: "off"
    attributes: {device_class: tv, supported_features: *player}
  - id: vacuum.robot
    name: [Robot Vacuum, Saugroboter, Robot aspirador, Robot sprzątający, ロボット掃除機]
    area: hall
    device: roomba
    state: docked
    attributes:
      supported_features:
        - vacuum.VacuumEntityFeature.START
        - vacuum.VacuumEntityFeature.STOP
        - vacuum.VacuumEntityFeature.RETURN_HOME
        - vacuum.VacuumEntityFeature.STATE
  - id: switch.coffee
    name: [Coffee Maker, Kaffeemaschine, Cafetera, Ekspres do kawy, コーヒーメーカー]
    area: kitchen
    state: "off"
  - id: switch.wemo
    name: [Wemo Plug, Wemo-Steckdose, Enchufe Wemo, Gniazdko Wemo, Wemoプラグ]
    area: study
    device: wemo
    state: "off"
    attributes: {device_class: outlet}
  - {id: fan.bedroom, name: [Fan, Ventilator, Ventilador, Wentylator, 扇風機], area: bedroom, state: "on"}
  - id: cover.blind
    name: [Blind, Rollladen, Persiana, Roleta, ブラインド]
    area: living_room
    state: open
    attributes: {device_class: blind}
  - id: lock.front_door
    name: [Front Door, Haustür, Puerta principal, Drzwi wejściowe, 玄関の鍵]
    area: hall
    state: locked
  - id: climate.thermostat
    name: [Thermostat, Heizung, Termostato, Termostat, エアコン]
    area: living_room
    attributes: {hvac_mode: heat, current_temperature: 20, target_temperature: 20}
