# The cases are model-written and model-labelled. They are for measuring: never train or tune on them.
# A villa in Italy. It is Thursday 9 July, 15:10.
language: it
now: "2026-07-09 15:10+02:00"
areas:
  - {id: soggiorno, name: Soggiorno, floor: Piano terra}
  - {id: cucina, name: Cucina, floor: Piano terra}
  - {id: ingresso, name: Ingresso, floor: Piano terra}
  - {id: lavanderia, name: Lavanderia, floor: Piano terra}
  - {id: camera, name: Camera da letto, floor: Primo piano}
  - {id: cameretta, name: Cameretta, floor: Primo piano}
  - {id: studio, name: Studio, floor: Primo piano}
  - {id: bagno, name: Bagno, floor: Primo piano}
  - {id: garage, name: Garage}
  - {id: giardino, name: Giardino}
devices:
  - {id: cucina_satellite, name: Satellite Cucina, area: cucina}
  - {id: soggiorno_satellite, name: Satellite Soggiorno, area: soggiorno}
  - {id: camera_satellite, name: Satellite Camera da letto, area: camera}
  - {id: studio_satellite, name: Satellite Studio, area: studio}
  - id: plus_1_9bf6
    name: Shelly Plus 1 Ingresso Luce
    area: ingresso
    info: {manufacturer: Shelly, model: Plus 1}
  - id: hue_go_caea
    name: Philips Hue Go Cameretta
    area: cameretta
    info: {manufacturer: Philips, model: Hue Go}
  - {id: mini_r2_b689, name: Bagno Luce Bagno, area: bagno, info: {manufacturer: Sonoff, model: MINI R2}}
  - id: k4027c_0d04
    name: BTicino K4027C Tapparella Camera
    area: camera
    info: {manufacturer: BTicino, model: K4027C}
  - id: perfera_38d7
    name: Daikin Perfera Climatizzatore Soggiorno
    area: soggiorno
    info: {manufacturer: Daikin, model: Perfera}
  - id: oled55c2_4676
    name: LG webOS TV OLED55C2
    area: soggiorno
    info: {manufacturer: LG, model: OLED55C2}
  - {id: one_3245, name: Sonos One Cucina, area: cucina, info: {manufacturer: Sonos, model: One}}
entities:
  - {id: assist_satellite.cucina, device: cucina_satellite}
  - {id: assist_satellite.soggiorno, device: soggiorno_satellite}
  - {id: assist_satellite.camera, device: camera_satellite}
  - {id: assist_satellite.studio, device: studio_satellite}
  - id: light.lampadario
    name: Lampadario
    area: soggiorno
    state: "off"
    attributes: {supported_color_modes: [brightness], brightness: 255}
  - id: light.piantana
    name: Piantana
    area: soggiorno
    state: "on"
    attributes: {supported_color_modes: [brightness], brightness: 128}
  - id: light.faretti
    name: Faretti cucina
    area: cucina
    state: "on"
    attributes: {supported_color_modes: [brightness], brightness: 230}
  - {id: light.plus_1_9bf6, device: plus_1_9bf6, area: ingresso, state: "on"}
  - {id: light.lavanderia, name: Luce lavanderia, area: lavanderia, state: "off"}
  - id: light.abatjour
    name: Abat-jour
    area: camera
    state: "off"
    attributes: {supported_color_modes: [brightness], brightness: 100}
  - id: light.hue_go_caea
    device: hue_go_caea
    area: cameretta
    state: "on"
    attributes: {supported_color_modes: [rgb], brightness: 150, rgb_color: [255, 214, 170]}
  - id: light.scrivania
    name: Lampada scrivania
    area: studio
    state: "on"
    attributes:
      supported_color_modes: [color_temp]
      brightness: 200
      color_temp_kelvin: 4000
      min_color_temp_kelvin: 2200
      max_color_temp_kelvin: 6500
  - {id: light.mini_r2_b689, device: mini_r2_b689, area: bagno, state: "on"}
  - {id: light.lampioni, name: Lampioncini, area: giardino, state: "off"}
  - {id: light.garage, name: Neon garage, area: garage, state: "off"}
  - {id: switch.caffe, name: Macchina del caffè, area: cucina, state: "off"}
  - {id: switch.scaldabagno, name: Scaldabagno, area: bagno, state: "off"}
  - {id: switch.irrigazione, name: Irrigazione, area: giardino, state: "off"}
  - {id: lock.portoncino, name: Porta d'ingresso, area: ingresso, state: unlocked}
  - {id: lock.retro, name: Porta sul retro, area: lavanderia, state: unlocked}
  - id: cover.basculante
    name: Porta del garage
    area: garage
    state: open
    attributes: {device_class: garage}
  - {id: cover.cancello, name: Cancello, area: giardino, state: closed, attributes: {device_class: gate}}
  - id: cover.t_soggiorno
    name: Tapparella soggiorno
    area: soggiorno
    state: open
    attributes:
      device_class: shutter
      current_position: 100
      supported_features:
        - cover.CoverEntityFeature.OPEN
        - cover.CoverEntityFeature.CLOSE
        - cover.CoverEntityFeature.SET_POSITION
  - id: cover.t_cucina
    name: Tapparella cucina
    area: cucina
    state: open
    attributes:
      device_class: shutter
      current_position: 100
      supported_features:
        - cover.CoverEntityFeature.OPEN
        - cover.CoverEntityFeature.CLOSE
        - cover.CoverEntityFeature.SET_POSITION
  - id: cover.k4027c_0d04
    device: k4027c_0d04
    area: camera
    state: open
    attributes:
      device_class: shutter
      current_position: 100
      supported_features:
        - cover.CoverEntityFeature.OPEN
        - cover.CoverEntityFeature.CLOSE
        - cover.CoverEntityFeature.SET_POSITION
  - id: cover.t_studio
    name: Tapparella studio
    area: studio
    state: open
    attributes:
      device_class: shutter
      current_position: 60
      supported_features:
        - cover.CoverEntityFeature.OPEN
        - cover.CoverEntityFeature.CLOSE
        - cover.CoverEntityFeature.SET_POSITION
  - id: cover.t_cameretta
    name: Tapparella cameretta
    area: cameretta
    state: open
    attributes:
      device_class: shutter
      current_position: 100
      supported_features:
        - cover.CoverEntityFeature.OPEN
        - cover.CoverEntityFeature.CLOSE
        - cover.CoverEntityFeature.SET_POSITION
  - id: climate.perfera_38d7
    device: perfera_38d7
    area: soggiorno
    state: cool
    attributes:
      hvac_modes: ["off", cool, heat, dry, fan_only]
      current_temperature: 27
      target_temperature: 26
      supported_features: [climate.ClimateEntityFeature.TURN_ON, climate.ClimateEntityFeature.TURN_OFF]
  - id: climate.c_camera
    name: Climatizzatore camera
    area: camera
    state: cool
    attributes:
      hvac_modes: ["off", cool, heat, dry, fan_only]
      current_temperature: 26
      target_temperature: 25
      supported_features: [climate.ClimateEntityFeature.TURN_ON, climate.ClimateEntityFeature.TURN_OFF]
  - id: media_player.oled55c2_4676
    device: oled55c2_4676
    area: soggiorno
    state: playing
    attributes:
      device_class: tv
      volume_level: 0.25
      supported_features:
        - media_player.MediaPlayerEntityFeature.PLAY
        - media_player.MediaPlayerEntityFeature.PAUSE
        - media_player.MediaPlayerEntityFeature.VOLUME_SET
        - media_player.MediaPlayerEntityFeature.VOLUME_STEP
        - media_player.MediaPlayerEntityFeature.VOLUME_MUTE
        - media_player.MediaPlayerEntityFeature.TURN_ON
        - media_player.MediaPlayerEntityFeature.TURN_OFF
  - id: media_player.one_3245
    device: one_3245
    area: cucina
    state: playing
    attributes:
      device_class: speaker
      volume_level: 0.3
      supported_features:
        - media_player.MediaPlayerEntityFeature.PLAY
        - media_player.MediaPlayerEntityFeature.PAUSE
        - media_player.MediaPlayerEntityFeature.VOLUME_SET
        - media_player.MediaPlayerEntityFeature.VOLUME_STEP
        - media_player.MediaPlayerEntityFeature.VOLUME_MUTE
        - media_player.MediaPlayerEntityFeature.NEXT_TRACK
        - media_player.MediaPlayerEntityFeature.PREVIOUS_TRACK
  - id: vacuum.robot
    name: Robot aspirapolvere
    area: soggiorno
    state: docked
    attributes:
      supported_features:
        - vacuum.VacuumEntityFeature.START
        - vacuum.VacuumEntityFeature.PAUSE
        - vacuum.VacuumEntityFeature.STOP
        - vacuum.VacuumEntityFeature.RETURN_HOME
        - vacuum.VacuumEntityFeature.STATE
  - id: fan.ventilatore
    name: Ventilatore studio
    area: studio
    state: "off"
    attributes: {supported_features: [fan.FanEntityFeature.SET_SPEED]}
  - id: sensor.esterna
    name: Temperatura esterna
    area: giardino
    state: 33.5
    attributes: {device_class: temperature, unit_of_measurement: "°C"}
  - id: sensor.umidita
    name: Umidità lavanderia
    area: lavanderia
    state: 64
    attributes: {device_class: humidity, unit_of_measurement: "%"}
  - id: sensor.potenza
    name: Potenza contatore
    state: 870
    attributes: {device_class: power, unit_of_measurement: W}
  - id: binary_sensor.f_cucina
    name: Finestra cucina
    area: cucina
    state: "off"
    attributes: {device_class: window}
  - id: binary_sensor.f_bagno
    name: Finestra bagno
    area: bagno
    state: "off"
    attributes: {device_class: window}
  - id: binary_sensor.f_camera
    name: Finestra camera
    area: camera
    state: "off"
    attributes: {device_class: window}
  - {id: person.nonna, name: Nonna, state: home}
  - {id: person.marco, name: Marco, state: not_home}
  - id: todo.spesa
    name: Spesa
    attributes:
      todo_items: [Parmigiano, Basilico, Carta forno, Pelati]
      supported_features:
        - todo.TodoListEntityFeature.CREATE_TODO_ITEM
        - todo.TodoListEntityFeature.UPDATE_TODO_ITEM
        - todo.TodoListEntityFeature.DELETE_TODO_ITEM
  - id: todo.fare
    name: Cose da fare
    attributes:
      todo_items: [Ritirare il pacco, Pagare il bollo]
      supported_features:
        - todo.TodoListEntityFeature.CREATE_TODO_ITEM
        - todo.TodoListEntityFeature.UPDATE_TODO_ITEM
        - todo.TodoListEntityFeature.DELETE_TODO_ITEM
  - id: scene.aperitivo
    name: Aperitivo
    members: {light.lampioni: {state: "on"}, light.faretti: {state: "off"}}
