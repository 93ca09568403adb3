# Model-labelled. A terraced house in Germany, on a Thursday evening in November.
# Set aside: do not read these cases to improve the agent.
language: de
now: "2026-11-05 18:00+01:00"
time_zone: Europe/Berlin
areas:
  - {id: diele, name: Diele, floor: Erdgeschoss}
  - {id: kueche, name: Küche, floor: Erdgeschoss}
  - {id: wohnzimmer, name: Wohnzimmer, floor: Erdgeschoss}
  - {id: schlafzimmer, name: Schlafzimmer, floor: Obergeschoss}
  - {id: arbeitszimmer, name: Arbeitszimmer, floor: Obergeschoss}
  - {id: bad, name: Bad, floor: Obergeschoss}
  - {id: keller, name: Keller}
  - {id: garage, name: Garage}
  - {id: garten, name: Garten}
devices:
  - {id: kueche_satellite, name: Satellit Küche, area: kueche}
  - {id: wohnzimmer_satellite, name: Satellit Wohnzimmer, area: wohnzimmer}
  - {id: schlafzimmer_satellite, name: Satellit Schlafzimmer, area: schlafzimmer}
  - {id: arbeitszimmer_satellite, name: Satellit Arbeitszimmer, area: arbeitszimmer}
  - {id: svenja_phone, name: Handy von Svenja}
  - {id: malte_phone, name: Handy von Malte}
entities:
  - {id: assist_satellite.kueche, device: kueche_satellite}
  - {id: assist_satellite.wohnzimmer, device: wohnzimmer_satellite}
  - {id: assist_satellite.schlafzimmer, device: schlafzimmer_satellite}
  - {id: assist_satellite.arbeitszimmer, device: arbeitszimmer_satellite}
  - {id: device_tracker.svenja_phone, name: Handy von Svenja, device: svenja_phone, state: not_home}
  - {id: notify.svenja_phone, name: Handy von Svenja, device: svenja_phone}
  - {id: person.svenja, name: Svenja, state: not_home, trackers: [device_tracker.svenja_phone]}
  - {id: device_tracker.malte_phone, name: Handy von Malte, device: malte_phone, state: home}
  - {id: notify.malte_phone, name: Handy von Malte, device: malte_phone}
  - {id: person.malte, name: Malte, state: home, trackers: [device_tracker.malte_phone]}
  - {id: light.diele, name: Dielenlicht, area: diele, state: 'on'}
  - id: light.kueche
    name: Küchenlicht
    area: kueche
    state: "on"
    attributes: {supported_color_modes: [brightness], brightness: 230}
  - id: light.stehlampe
    name: Stehlampe
    area: wohnzimmer
    state: "on"
    attributes: {supported_color_modes: [brightness], brightness: 204}
  - id: light.leselampe
    name: Leselampe
    area: wohnzimmer
    state: "off"
    attributes: {supported_color_modes: [brightness], brightness: 153}
  - id: light.nachttischlampe
    name: Nachttischlampe
    area: schlafzimmer
    state: "off"
    attributes: {supported_color_modes: [brightness], brightness: 128}
  - id: light.arbeitszimmer
    name: Deckenleuchte
    area: arbeitszimmer
    state: "on"
    attributes: {supported_color_modes: [brightness], brightness: 255}
  - id: light.wandleuchte
    name: Wandleuchte
    area: keller
    state: "off"
    attributes: {supported_color_modes: [brightness], brightness: 102}
  - {id: light.aussenlicht, name: Außenlicht, area: garten, state: 'off'}
  - {id: switch.kaffeemaschine, name: Kaffeemaschine, area: kueche, state: 'off'}
  - {id: switch.entfeuchter, name: Luftentfeuchter, area: keller, state: 'off'}
  - id: fan.ventilator
    name: Ventilator
    area: schlafzimmer
    state: "off"
    attributes: {supported_features: [fan.FanEntityFeature.SET_SPEED]}
  - {id: lock.haustuer, name: Haustür, area: diele, state: locked}
  - {id: lock.kellertuer, name: Kellertür, area: keller, state: locked}
  - id: cover.garagentor
    name: Garagentor
    area: garage
    state: "closed"
    attributes: {device_class: garage}
  - id: cover.schlafzimmer
    name: Rollladen Schlafzimmer
    area: schlafzimmer
    state: "closed"
    attributes: &blind
      device_class: shutter
      supported_features:
        - cover.CoverEntityFeature.OPEN
        - cover.CoverEntityFeature.CLOSE
        - cover.CoverEntityFeature.SET_POSITION
  - id: cover.wohnzimmer
    name: Rollladen Wohnzimmer
    area: wohnzimmer
    state: "open"
    attributes: *blind
  - id: climate.heizung
    name: Heizung
    area: wohnzimmer
    state: "heat"
    attributes:
      hvac_modes: ["off", heat, cool, auto]
      current_temperature: 20.5
      target_temperature: 21
      supported_features:
        - climate.ClimateEntityFeature.TURN_ON
        - climate.ClimateEntityFeature.TURN_OFF
  - id: sensor.arbeitszimmer_temperatur
    name: Temperatur Arbeitszimmer
    area: arbeitszimmer
    state: "18"
    attributes: {device_class: temperature, unit_of_measurement: °C}
  - id: sensor.bad_temperatur
    name: Temperatur Bad
    area: bad
    state: "23"
    attributes: {device_class: temperature, unit_of_measurement: °C}
  - id: sensor.waschmaschine
    name: Waschmaschine
    area: keller
    state: "running"
    attributes: {device_class: enum, options: [running, finished]}
  - id: binary_sensor.bewegung_garten
    name: Bewegungsmelder Garten
    area: garten
    state: "off"
    attributes: {device_class: motion}
  - id: media_player.kueche
    name: Küchenbox
    area: kueche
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
  - id: media_player.wohnzimmer
    name: Wohnzimmerbox
    area: wohnzimmer
    state: "idle"
    attributes: *speaker
  - id: media_player.schlafzimmer
    name: Schlafzimmerbox
    area: schlafzimmer
    state: "idle"
    attributes: *speaker
  - id: media_player.tv
    name: Fernseher
    area: wohnzimmer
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
    name: Wetter
    state: "cloudy"
    attributes: {temperature: 6, native_temperature_unit: °C, humidity: 62}
    daily:  # From today: condition, high, low, chance of rain.
      - [cloudy, 9, 2, 20]
      - [rainy, 7, 3, 85]
      - [fog, 5, 0, 10]
      - [sunny, 8, -1, 0]
      - [cloudy, 10, 4, 30]
  - id: todo.einkauf
    name: Einkaufsliste
    attributes:
      todo_items: [Vollkornbrot, Irische Butter, Spülmaschinentabs, Rispentomaten, Toilettenpapier]
      supported_features:
        - todo.TodoListEntityFeature.CREATE_TODO_ITEM
        - todo.TodoListEntityFeature.UPDATE_TODO_ITEM
        - todo.TodoListEntityFeature.DELETE_TODO_ITEM
  - id: todo.aufgaben
    name: Aufgaben
    attributes:
      todo_items: [Schornsteinfeger anrufen, Winterreifen aufziehen, Paket zur Post bringen, Stromzähler ablesen]
      supported_features:
        - todo.TodoListEntityFeature.CREATE_TODO_ITEM
        - todo.TodoListEntityFeature.UPDATE_TODO_ITEM
        - todo.TodoListEntityFeature.DELETE_TODO_ITEM
library:
  artists:
    Herbert Grönemeyer:
      Mensch: [Mensch, Der Weg, Neuland]
    Wir sind Helden:
      Die Reklamation: [Denkmal, Aurélie, Guten Tag]
    Nena:
      Nena: [99 Luftballons, Leuchtturm, Nur geträumt]
  playlists: [Radio Bremen Zwei, Sonntagsfrühstück, Feierabend]
