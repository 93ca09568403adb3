# The cases are model-written and model-labelled. They are for measuring: never train or tune on them.
# A detached house in Poland. It is Tuesday 20 October, 17:30.
language: pl
now: "2026-10-20 17:30+02:00"
areas:
  - {id: salon, name: Salon, floor: Parter}
  - {id: kuchnia, name: Kuchnia, floor: Parter}
  - {id: przedpokoj, name: Przedpokój, floor: Parter}
  - {id: spizarnia, name: Spiżarnia, floor: Parter}
  - {id: sypialnia, name: Sypialnia, floor: Piętro}
  - {id: zosia, name: Pokój Zosi, floor: Piętro}
  - {id: gabinet, name: Gabinet, floor: Piętro}
  - {id: lazienka, name: Łazienka, floor: Piętro}
  - {id: garaz, name: Garaż}
  - {id: taras, name: Taras}
devices:
  - {id: kuchnia_satellite, name: Asystent Kuchnia, area: kuchnia}
  - {id: salon_satellite, name: Asystent Salon, area: salon}
  - {id: sypialnia_satellite, name: Asystent Sypialnia, area: sypialnia}
  - {id: gabinet_satellite, name: Asystent Gabinet, area: gabinet}
  - {id: h6159_868a, name: Govee H6159 Taśma LED, area: salon, info: {manufacturer: Govee, model: H6159}}
  - id: dimmer_2_4bed
    name: Kuchnia Światło Kuchnia
    area: kuchnia
    info: {manufacturer: Shelly, model: Dimmer 2}
  - id: tradfri_e27_3586
    name: IKEA TRÅDFRI E27 Gabinet
    area: gabinet
    info: {manufacturer: IKEA, model: TRADFRI E27}
  - id: tapo_p110_cd00
    name: Tapo P110 Żelazko
    area: sypialnia
    info: {manufacturer: TP-Link, model: Tapo P110}
  - id: fgr_223_76b5
    name: Fibaro FGR-223 Roleta Sypialnia
    area: sypialnia
    info: {manufacturer: Fibaro, model: FGR-223}
  - id: ally_b493
    name: Danfoss Ally Grzejnik Sypialnia
    area: sypialnia
    info: {manufacturer: Danfoss, model: Ally}
  - {id: qe55_4676, name: Samsung QE55 Telewizor, area: salon, info: {manufacturer: Samsung, model: QE55}}
  - {id: s7_8153, name: Roborock S7, area: przedpokoj, info: {manufacturer: Roborock, model: S7}}
entities:
  - {id: assist_satellite.kuchnia, device: kuchnia_satellite}
  - {id: assist_satellite.salon, device: salon_satellite}
  - {id: assist_satellite.sypialnia, device: sypialnia_satellite}
  - {id: assist_satellite.gabinet, device: gabinet_satellite}
  - id: light.zyrandol
    name: Żyrandol
    area: salon
    state: "on"
    attributes: {supported_color_modes: [brightness], brightness: 204}
  - id: light.stojaca
    name: Lampa stojąca
    area: salon
    state: "off"
    attributes: {supported_color_modes: [brightness], brightness: 150}
  - id: light.h6159_868a
    device: h6159_868a
    area: salon
    state: "on"
    attributes: {supported_color_modes: [rgb], brightness: 180, rgb_color: [255, 214, 170]}
  - id: light.dimmer_2_4bed
    device: dimmer_2_4bed
    area: kuchnia
    state: "on"
    attributes: {supported_color_modes: [brightness], brightness: 128}
  - {id: light.przedpokoj, name: Plafon w przedpokoju, area: przedpokoj, state: "on"}
  - {id: light.spizarnia, name: Światło w spiżarni, area: spizarnia, state: "off"}
  - id: light.sypialnia
    name: Lampa w sypialni
    area: sypialnia
    state: "off"
    attributes: {supported_color_modes: [brightness], brightness: 200}
  - id: light.zosia_lampka
    name: Lampka Zosi
    area: zosia
    state: "on"
    attributes: {supported_color_modes: [brightness], brightness: 90}
  - id: light.tradfri_e27_3586
    device: tradfri_e27_3586
    area: gabinet
    state: "off"
    attributes:
      supported_color_modes: [color_temp]
      brightness: 220
      color_temp_kelvin: 4000
      min_color_temp_kelvin: 2200
      max_color_temp_kelvin: 6500
  - {id: light.lazienka, name: Światło w łazience, area: lazienka, state: "on"}
  - {id: light.girlanda, name: Girlanda, area: taras, state: "off"}
  - {id: light.garaz, name: Światło w garażu, area: garaz, state: "off"}
  - {id: switch.ekspres, name: Ekspres do kawy, area: kuchnia, state: "off"}
  - {id: switch.tapo_p110_cd00, device: tapo_p110_cd00, area: sypialnia, state: "on"}
  - {id: switch.drukarka, name: Drukarka, area: gabinet, state: "on"}
  - {id: lock.zamek, name: Drzwi wejściowe, area: przedpokoj, state: unlocked}
  - {id: lock.zamek_taras, name: Drzwi tarasowe, area: salon, state: locked}
  - {id: cover.brama, name: Brama garażowa, area: garaz, state: closed, attributes: {device_class: garage}}
  - id: cover.r_salon
    name: Roleta w salonie
    area: salon
    state: open
    attributes:
      device_class: shutter
      current_position: 100
      supported_features:
        - cover.CoverEntityFeature.OPEN
        - cover.CoverEntityFeature.CLOSE
        - cover.CoverEntityFeature.SET_POSITION
  - id: cover.r_kuchnia
    name: Roleta w kuchni
    area: kuchnia
    state: open
    attributes:
      device_class: shutter
      current_position: 100
      supported_features:
        - cover.CoverEntityFeature.OPEN
        - cover.CoverEntityFeature.CLOSE
        - cover.CoverEntityFeature.SET_POSITION
  - id: cover.fgr_223_76b5
    device: fgr_223_76b5
    area: sypialnia
    state: open
    attributes:
      device_class: shutter
      current_position: 100
      supported_features:
        - cover.CoverEntityFeature.OPEN
        - cover.CoverEntityFeature.CLOSE
        - cover.CoverEntityFeature.SET_POSITION
  - id: cover.r_zosia
    name: Roleta Zosi
    area: zosia
    state: open
    attributes:
      device_class: shutter
      current_position: 100
      supported_features:
        - cover.CoverEntityFeature.OPEN
        - cover.CoverEntityFeature.CLOSE
        - cover.CoverEntityFeature.SET_POSITION
  - id: climate.t_salon
    name: Termostat w salonie
    area: salon
    state: heat
    attributes:
      hvac_modes: ["off", heat]
      current_temperature: 20.5
      target_temperature: 21
      supported_features: [climate.ClimateEntityFeature.TURN_ON, climate.ClimateEntityFeature.TURN_OFF]
  - id: climate.ally_b493
    device: ally_b493
    area: sypialnia
    state: heat
    attributes:
      hvac_modes: ["off", heat]
      current_temperature: 18
      target_temperature: 18
      supported_features: [climate.ClimateEntityFeature.TURN_ON, climate.ClimateEntityFeature.TURN_OFF]
  - id: media_player.qe55_4676
    device: qe55_4676
    area: salon
    state: playing
    attributes:
      device_class: tv
      volume_level: 0.3
      supported_features:
        - media_player.MediaPlayerEntityFeature.PLAY
        - media_player.MediaPlayerEntityFeature.PAUSE
        - media_player.MediaPlayerEntityFeature.VOLUME_SET
        - media_player.MediaPlayerEntityFeature.VOLUME_STEP
        - media_player.MediaPlayerEntityFeature.VOLUME_MUTE
        - media_player.MediaPlayerEntityFeature.TURN_ON
        - media_player.MediaPlayerEntityFeature.TURN_OFF
  - id: media_player.glosnik
    name: Głośnik w kuchni
    area: kuchnia
    state: playing
    attributes:
      device_class: speaker
      volume_level: 0.4
      supported_features:
        - media_player.MediaPlayerEntityFeature.PLAY
        - media_player.MediaPlayerEntityFeature.PAUSE
        - media_player.MediaPlayerEntityFeature.VOLUME_SET
        - media_player.MediaPlayerEntityFeature.VOLUME_STEP
        - media_player.MediaPlayerEntityFeature.VOLUME_MUTE
        - media_player.MediaPlayerEntityFeature.NEXT_TRACK
        - media_player.MediaPlayerEntityFeature.PREVIOUS_TRACK
  - id: vacuum.s7_8153
    device: s7_8153
    area: przedpokoj
    state: docked
    attributes:
      supported_features:
        - vacuum.VacuumEntityFeature.START
        - vacuum.VacuumEntityFeature.PAUSE
        - vacuum.VacuumEntityFeature.STOP
        - vacuum.VacuumEntityFeature.RETURN_HOME
        - vacuum.VacuumEntityFeature.STATE
  - id: fan.wentylator
    name: Wentylator łazienkowy
    area: lazienka
    state: "off"
    attributes: {supported_features: [fan.FanEntityFeature.SET_SPEED]}
  - id: sensor.dwor
    name: Temperatura na zewnątrz
    area: taras
    state: 7.5
    attributes: {device_class: temperature, unit_of_measurement: "°C"}
  - id: sensor.temp_zosia
    name: Pokój Zosi Temperatura
    area: zosia
    state: 22.3
    attributes: {device_class: temperature, unit_of_measurement: "°C"}
  - id: sensor.wilgotnosc
    name: Łazienka Wilgotność
    area: lazienka
    state: 78
    attributes: {device_class: humidity, unit_of_measurement: "%"}
  - id: binary_sensor.o_kuchnia
    name: Okno w kuchni
    area: kuchnia
    state: "off"
    attributes: {device_class: window}
  - id: binary_sensor.o_sypialnia
    name: Okno w sypialni
    area: sypialnia
    state: "off"
    attributes: {device_class: window}
  - id: binary_sensor.o_gabinet
    name: Okno w gabinecie
    area: gabinet
    state: "on"
    attributes: {device_class: window}
  - {id: person.mama, name: Mama, state: home}
  - {id: person.tata, name: Tata, state: not_home}
  - id: todo.zakupy
    name: Lista zakupów
    attributes:
      todo_items: [Masło, Kapusta kiszona, Twaróg]
      supported_features:
        - todo.TodoListEntityFeature.CREATE_TODO_ITEM
        - todo.TodoListEntityFeature.UPDATE_TODO_ITEM
        - todo.TodoListEntityFeature.DELETE_TODO_ITEM
  - id: todo.zadania
    name: Do zrobienia
    attributes:
      todo_items: [Wymienić opony, Zapłacić za gaz]
      supported_features:
        - todo.TodoListEntityFeature.CREATE_TODO_ITEM
        - todo.TodoListEntityFeature.UPDATE_TODO_ITEM
        - todo.TodoListEntityFeature.DELETE_TODO_ITEM
  - id: scene.seans
    name: Seans filmowy
    members: {light.zyrandol: {state: "off"}, light.stojaca: {state: "on", brightness: 51}}
