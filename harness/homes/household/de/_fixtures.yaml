# Model-labelled. A detached house in Germany, on a Tuesday afternoon in February.
language: de
now: "2026-02-10 15:00+01:00"
areas:
  - {id: flur, name: Flur, floor: Erdgeschoss}
  - {id: kuche, name: Küche, floor: Erdgeschoss}
  - {id: wohnzimmer, name: Wohnzimmer, floor: Erdgeschoss, aliases: [Stube]}
  - {id: schlafzimmer, name: Schlafzimmer, floor: Obergeschoss}
  - {id: kinderzimmer, name: Kinderzimmer, floor: Obergeschoss}
  - {id: bad, name: Bad, floor: Obergeschoss}
  - {id: keller, name: Keller}
  - {id: terrasse, name: Terrasse}
devices:
  - {id: satellit_kuche, name: Satellit Küche, area: kuche}
  - {id: satellit_wohnzimmer, name: Satellit Wohnzimmer, area: wohnzimmer}
  - {id: satellit_schlafzimmer, name: Satellit Schlafzimmer, area: schlafzimmer}
  - {id: tablet_kinder, name: Kindertablet, area: kinderzimmer}
  - {id: tablet_flur, name: Wandtablet, area: flur}
entities:
  - {id: assist_satellite.kuche, device: satellit_kuche}
  - {id: assist_satellite.wohnzimmer, device: satellit_wohnzimmer}
  - {id: assist_satellite.schlafzimmer, device: satellit_schlafzimmer}
  - {id: light.flur, name: Flurlicht, area: flur, state: "on"}
  - id: light.shelly_e868e7
    name: Küchenlicht
    area: kuche
    state: "on"
    attributes: &dimmbar {supported_color_modes: [brightness], brightness: 230}
  - {id: light.hue_3d01, name: Stehlampe, area: wohnzimmer, state: "off", attributes: *dimmbar}
  - {id: light.deckenlampe, name: Deckenlampe, area: wohnzimmer, state: "on", attributes: *dimmbar}
  - {id: light.tradfri_88c2, name: Nachtlicht, area: kinderzimmer, state: "off"}
  - id: light.spiegel
    name: Spiegelleuchte
    area: bad
    state: "on"
    attributes:
      supported_color_modes: [color_temp]
      color_temp_kelvin: 3000
      min_color_temp_kelvin: 2200
      max_color_temp_kelvin: 6500
  - {id: light.lichterkette, name: Lichterkette, area: terrasse, state: "off"}
  - {id: switch.tasmota_0b17, name: Heizlüfter, area: bad, state: "off"}
  - {id: switch.kaffeemaschine, name: Kaffeemaschine, area: kuche, state: "on"}
  - {id: lock.nuki_2f6d, name: Haustürschloss, area: flur, state: locked}
  - id: cover.rollladen_links
    name: Rollladen links
    area: wohnzimmer
    state: open
    attributes: &rollladen
      device_class: shutter
      supported_features:
        - cover.CoverEntityFeature.OPEN
        - cover.CoverEntityFeature.CLOSE
        - cover.CoverEntityFeature.SET_POSITION
  - {id: cover.rollladen_rechts, name: Rollladen rechts, area: wohnzimmer, state: open, attributes: *rollladen}
  - id: climate.heizung
    name: Heizung
    area: wohnzimmer
    state: heat
    attributes:
      hvac_modes: ["off", heat, auto]
      current_temperature: 20.5
      target_temperature: 21
      preset_modes: [comfort, eco, boost, away]
      preset_mode: comfort
      supported_features:
        - climate.ClimateEntityFeature.PRESET_MODE
        - climate.ClimateEntityFeature.TURN_ON
        - climate.ClimateEntityFeature.TURN_OFF
  - id: humidifier.levoit_61aa
    name: Luftbefeuchter
    area: schlafzimmer
    state: "on"
    attributes:
      humidity: 45
      available_modes: [normal, auto, sleep]
      mode: normal
      supported_features: [humidifier.HumidifierEntityFeature.MODES]
  - id: select.wallbox_lademodus
    name: Wallbox Lademodus
    state: Sofort
    attributes: {options: [Sofort, Überschuss, Nachtstrom]}
  - id: number.warmwasser
    name: Warmwasser Solltemperatur
    area: keller
    state: 50
    attributes: {min: 35, max: 65, step: 1, unit_of_measurement: °C}
  - id: media_player.kuchenradio
    name: Küchenradio
    area: kuche
    state: idle
    attributes: &box
      device_class: speaker
      supported_features:
        - media_player.MediaPlayerEntityFeature.PLAY
        - media_player.MediaPlayerEntityFeature.PAUSE
        - media_player.MediaPlayerEntityFeature.VOLUME_SET
        - media_player.MediaPlayerEntityFeature.NEXT_TRACK
        - media_player.MediaPlayerEntityFeature.PREVIOUS_TRACK
        - media_player.MediaPlayerEntityFeature.PLAY_MEDIA
        - media_player.MediaPlayerEntityFeature.SEARCH_MEDIA
  - {id: media_player.wiim_70f4, name: Stereoanlage, area: wohnzimmer, state: idle, attributes: *box}
  - id: binary_sensor.trockner
    name: Trockner
    area: keller
    state: "on"
    attributes: {device_class: running}
  - id: binary_sensor.aqara_9c40
    name: Terrassentür
    area: wohnzimmer
    state: "off"
    attributes: {device_class: door}
    history:
      - [-2, "08:00", "off"]
      - [-1, "16:10", "on"]
      - [-1, "16:15", "off"]
      - [0, "10:35", "on"]
      - [0, "10:48", "off"]
  - id: sensor.aussentemperatur
    name: Außentemperatur
    area: terrasse
    state: 4
    attributes: {device_class: temperature, unit_of_measurement: °C}
    history:
      - [-2, "14:00", 1]
      - [-1, "05:00", -9]
      - [-1, "09:00", -3]
      - [-1, "14:00", 2]
      - [-1, "22:00", -2]
      - [0, "02:00", -4]
      - [0, "05:00", -6.5]
      - [0, "08:00", -3]
      - [0, "11:00", 1]
      - [0, "14:00", 4]
  - {id: person.mama, name: Mama, state: not_home, history: [[-2, "17:00", home], [0, "07:40", not_home]]}
  - {id: person.papa, name: Papa, state: home, history: [[-2, "17:00", home], [0, "06:50", not_home], [0, "13:20", home]]}
  - {id: person.opa, name: Opa, state: home}
  - id: weather.zuhause
    name: Wetter
    state: cloudy
    attributes: {temperature: 4, native_temperature_unit: °C, humidity: 71}
    daily:  # From today: condition, high, low, chance of rain.
      - [cloudy, 4, -6, 10]
      - [snowy, 1, -5, 90]
      - [sunny, 3, -8, 0]
      - [fog, 5, -1, 10]
      - [rainy, 6, 2, 85]
      - [partlycloudy, 9, 3, 10]
      - [cloudy, 7, 2, 20]
    hourly:  # Day, from when, condition, temperature, chance of rain.
      - [0, "00:00", cloudy, 4, 10]
      - [0, "18:00", cloudy, 1, 10]
      - [0, "22:00", cloudy, -2, 10]
      - [1, "05:00", snowy, -5, 90]
      - [1, "09:00", snowy, -2, 90]
      - [1, "12:00", snowy, 1, 80]
      - [1, "18:00", cloudy, -3, 20]
      - [2, "03:00", clear-night, -8, 0]
      - [2, "09:00", sunny, -1, 0]
      - [2, "12:00", sunny, 3, 0]
  - id: calendar.familie
    name: Familienkalender
    attributes:
      supported_features: [calendar.CalendarEntityFeature.CREATE_EVENT]
      events:
        - {summary: Schornsteinfeger, start: "2026-02-11 08:00", end: "2026-02-11 09:00"}
        - {summary: Flohmarkt, start: "2026-02-14 10:00", end: "2026-02-14 14:00"}
        - {summary: Elternabend, start: "2026-02-19 19:30", end: "2026-02-19 21:00"}
        - {summary: Reifenwechsel, start: "2026-03-24 16:00", end: "2026-03-24 17:00"}
  - id: todo.einkaufsliste
    name: Einkaufsliste
    attributes:
      todo_items: [Hefe, Möhren]
      supported_features:
        - todo.TodoListEntityFeature.CREATE_TODO_ITEM
        - todo.TodoListEntityFeature.UPDATE_TODO_ITEM
        - todo.TodoListEntityFeature.DELETE_TODO_ITEM
  - id: scene.1702291144
    name: Lesezeit
    aliases: [Schmökern]
    members:
      light.hue_3d01: {state: "on", brightness: 255}
      light.deckenlampe: {state: "off"}
library:
  artists:
    Die Prinzen:
      Das Leben ist grausam: [Millionär, Gabi und Klaus, Mein Fahrrad, Mann im Mond]
    Peter Fox:
      Stadtaffe: [Alles neu, Schwarz zu blau, Haus am See, Kopf verloren, Schüttel deinen Speck]
    Kraftwerk Tribute Orchester:
      Kraftwerk für Streicher: [Autobahn, Das Model, Neonlicht]
    Kraftwerk:
      Autobahn: [Autobahn, Kometenmelodie 1, Kometenmelodie 2, Mitternacht, Morgenspaziergang]
      Die Mensch-Maschine: [Die Roboter, Spacelab, Metropolis, Das Model, Neonlicht]
      Computerwelt: [Computerwelt, Taschenrechner, Nummern, Computerliebe, Heimcomputer]
      Trans Europa Express: [Europa endlos, Spiegelsaal, Schaufensterpuppen, Metall auf Metall]
    Nena:
      Nena: [Kino, Nur geträumt, Leuchtturm, 99 Luftballons]
  playlists: [Kinderlieder, Feierabend, Sonntagsfrühstück]
scripts:
  - id: script.musik_abspielen
    alias: Musik abspielen
    description: >-
      Spielt Musik aus der Sammlung der Familie auf einem Lautsprecher ab. Verwende dieses Werkzeug
      immer, wenn jemand einen Interpreten, ein Album, ein Lied oder eine Playlist hören möchte.
      Es ist nicht zum Pausieren, Überspringen oder für die Lautstärke gedacht.
    fields:
      media_type:
        name: Medienart
        required: true
        description: >-
          Die Art des Gewünschten, genau eine der Optionen. Nimm 'track' für ein bestimmtes Lied,
          'album' für eine ganze Platte, 'artist', wenn nur eine Band oder eine Sängerin genannt
          wird, und 'playlist' für eine Wiedergabeliste. Im Zweifel nimm 'track'.
        selector: {select: {options: [track, album, artist, playlist]}}
      media_id:
        name: Titel
        required: true
        description: >-
          Der Name des Lieds, Albums, Interpreten oder der Playlist, sonst nichts. Lass Wörter wie
          'das Lied' oder 'etwas von' und den Raum weg. Bei einem Lied oder Album steht hier nur
          der Titel, und der Interpret gehört in sein eigenes Feld.
        selector: {text: {}}
      artist:
        name: Interpret
        description: >-
          Der Interpret des Lieds oder Albums, um gleichnamige Aufnahmen zu unterscheiden. Fülle
          das Feld nur aus, wenn er genannt wurde. Ergänze ihn niemals aus eigenem Wissen.
        selector: {text: {}}
      album:
        name: Album
        description: >-
          Das Album, von dem das Lied stammen soll. Fülle das Feld nur aus, wenn sowohl ein Lied
          als auch dessen Album genannt wurden. In allen anderen Fällen bleibt es leer.
        selector: {text: {}}
      area:
        name: Bereich
        description: >-
          Der Bereich, in dem die Musik laufen soll. Wird weder ein Raum noch ein Lautsprecher
          genannt, nimm den Bereich, aus dem die Anfrage kam. Ohne Angabe spielt das Wohnzimmer.
        selector: {area: {entity: {domain: media_player}}}
      player:
        name: Lautsprecher
        description: >-
          Die Entitäts-ID des Lautsprechers. Nur verwenden, wenn ein Gerät beim Namen genannt
          wurde, nicht bei einem Raum. Dieses Feld hat Vorrang vor dem Bereich.
        selector: {entity: {domain: media_player}}
    sequence:
      - action: media_player.play_media
        target:
          entity_id: >-
            {{ player | default('') or area_entities(area | default('') or 'wohnzimmer')
               | select('match', 'media_player') | first }}
        data:
          media_content_type: "{{ media_type }}"
          media_content_id: "{{ media_id }} {{ artist | default('', true) }} {{ album | default('', true) }}"
  - id: script.muellabfuhr
    alias: Müllabfuhr nachsehen
    read_only: true
    description: >-
      Sieht im Abfuhrplan der Gemeinde nach, welche Tonne an einem Tag abgeholt wird. Verwende
      dieses Werkzeug für alle Fragen zur Müllabfuhr. Es verändert nichts. Antworte kurz und nur
      mit den zurückgegebenen Daten, und erfinde keine Termine.
    fields:
      datum:
        name: Datum
        required: true
        description: >-
          Der Tag, nach dem gefragt wird, im Format JJJJ-MM-TT. Rechne Angaben wie 'morgen' oder
          einen Wochentag vom heutigen Datum aus in die Zukunft um. Ohne Angabe gilt heute.
        selector: {date: {}}
    sequence:
      - variables:
          antwort:
            datum: "{{ datum }}"
            abholung: >-
              {{ {'2026-02-11': 'Biotonne', '2026-02-12': 'Papiertonne', '2026-02-16': 'Restmüll'}
                 .get(datum | string, 'keine') }}
      - {stop: Fertig, response_variable: antwort}
  - id: script.1699870021
    alias: Lichtwecker stellen
    aliases: [Sonnenaufgang]
    description: >-
      Programmiert in der Lichtzentrale einen künstlichen Sonnenaufgang, bei dem eine Lampe langsam
      heller wird. Es ertönt kein Ton. Verwende dieses Werkzeug nur, wenn ausdrücklich ein
      Lichtwecker oder Sonnenaufgang gewünscht ist, und nicht für gewöhnliche Wecker.
    fields:
      lampe:
        name: Lampe
        required: true
        description: >-
          Die Entitäts-ID der Lampe, die heller werden soll. Es muss die ID einer vorhandenen Lampe
          sein, nicht ihr Anzeigename und nicht der Name eines Raums.
        selector: {entity: {domain: light}}
      datum:
        name: Datum
        required: true
        description: >-
          Der Tag des Sonnenaufgangs im Format JJJJ-MM-TT. Rechne 'morgen' oder einen Wochentag vom
          heutigen Datum aus um. Das Datum darf nicht in der Vergangenheit liegen.
        selector: {date: {}}
      uhrzeit:
        name: Uhrzeit
        required: true
        description: >-
          Die Uhrzeit, zu der die Lampe ihre volle Helligkeit erreicht, im 24-Stunden-Format
          HH:MM:SS. Beachte, dass 'halb sieben' 06:30:00 bedeutet.
        selector: {time: {}}
      dauer:
        name: Dauer
        description: >-
          Über wie viele Minuten das Licht heller wird, von 5 bis 60. Lass das Feld weg, wenn keine
          Dauer genannt wurde. Dann dauert der Sonnenaufgang eine halbe Stunde.
        selector: {number: {min: 5, max: 60, unit_of_measurement: min}}
    sequence:
      - {action: synthetic_home.send, data: {to: "{{ lampe }}"}}
  - id: script.tablet_sperren
    alias: Tablet sperren
    aliases: [Bildschirmpause]
    description: >-
      Sperrt den Bildschirm eines Tablets für eine Weile, zum Beispiel beim Essen oder während der
      Hausaufgaben. Das Werkzeug kann keine Auskunft darüber geben, ob ein Tablet gesperrt ist.
    fields:
      tablet:
        name: Tablet
        required: true
        description: >-
          Die Geräte-ID des Tablets, das gesperrt werden soll. Es muss die ID des Geräts sein, nicht
          sein Name und nicht der Name der Person, die es benutzt.
        selector: {device: {}}
      minuten:
        name: Minuten
        required: true
        description: >-
          Die Dauer der Sperre in Minuten, als ganze Zahl von 5 bis 240. Rechne Stunden in Minuten
          um. Wenn keine Dauer genannt wurde, nimm 60.
        selector: {number: {min: 5, max: 240}}
      hinweis:
        name: Hinweis
        description: >-
          Ein optionaler Text für den Sperrbildschirm. Übernimm ihn wörtlich, und nur dann, wenn
          einer diktiert wurde. Denke dir keinen Text aus, sondern lass das Feld sonst leer.
        selector: {text: {}}
    sequence:
      - {action: synthetic_home.send, data: {to: "{{ tablet }}"}}
  - id: script.raum_wischen
    alias: Raum wischen
    description: >-
      Schickt den Wischroboter in einen einzelnen Raum, wo er sofort den Boden nass reinigt und
      danach zu seiner Station zurückkehrt. Für mehrere Räume rufe das Werkzeug mehrmals auf.
    fields:
      raum:
        name: Raum
        required: true
        description: >-
          Der Bereich, der gewischt werden soll. Es muss die ID eines vorhandenen Bereichs sein.
          Bei 'hier' nimm den Bereich, aus dem die Anfrage kam.
        selector: {area: {}}
      stufe:
        name: Stufe
        description: >-
          Wie kräftig gewischt wird: 'sanft' für Parkett, 'normal' für den Alltag und 'gründlich'
          für zwei Durchgänge mit viel Wasser. Lass das Feld weg, wenn nichts dazu gesagt wurde.
        selector: {select: {options: [sanft, normal, gründlich]}}
    sequence:
      - action: synthetic_home.send
        data:
          to: wischroboter
          error: "{{ 'Der Roboter kann diesen Raum nicht erreichen' if raum in ('keller', 'terrasse') else '' }}"
