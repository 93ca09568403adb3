# Model-labelled. A flat in Spain, on a Thursday morning in April. No player can search.
language: es
now: "2026-04-16 11:00+02:00"
areas:
  - {id: recibidor, name: Recibidor, aliases: [Entrada]}
  - {id: cocina, name: Cocina}
  - {id: salon, name: Salón}
  - {id: dormitorio, name: Dormitorio}
  - {id: despacho, name: Despacho}
  - {id: bano, name: Baño}
  - {id: terraza, name: Terraza}
devices:
  - {id: satelite_cocina, name: Satélite de la cocina, area: cocina}
  - {id: satelite_salon, name: Satélite del salón, area: salon}
  - {id: satelite_dormitorio, name: Satélite del dormitorio, area: dormitorio}
  - {id: movil_mama, name: Móvil de Mamá}
  - {id: movil_abuela, name: Móvil de la Abuela}
entities:
  - {id: assist_satellite.cocina, device: satelite_cocina}
  - {id: assist_satellite.salon, device: satelite_salon}
  - {id: assist_satellite.dormitorio, device: satelite_dormitorio}
  - {id: light.recibidor, name: Luz del recibidor, area: recibidor, state: "off"}
  - {id: light.cocina, name: Luz de la cocina, area: cocina, state: "on"}
  - id: light.wiz_a4c138
    name: Lámpara de pie
    area: salon
    state: "on"
    attributes: &regulable {supported_color_modes: [brightness], brightness: 153}
  - {id: light.techo_salon, name: Plafón, area: salon, state: "on", attributes: *regulable}
  - {id: light.tuya_5e21, name: Mesilla izquierda, area: dormitorio, state: "off"}
  - {id: light.tuya_5e22, name: Mesilla derecha, area: dormitorio, state: "off"}
  - {id: light.flexo, name: Flexo, area: despacho, state: "off", attributes: *regulable}
  - {id: switch.sonoff_10c9, name: Termo, area: bano, state: "off"}
  - {id: switch.fuente, name: Fuente, area: terraza, state: "on"}
  - {id: valve.zb_77e0, name: Goteo de las macetas, area: terraza, state: closed}
  - {id: valve.zb_77e1, name: Goteo del huerto, area: terraza, state: closed}
  - {id: lock.puerta, name: Cerradura, area: recibidor, state: locked}
  - id: cover.toldo
    name: Toldo
    area: terraza
    state: open
    attributes:
      device_class: awning
      current_position: 60
      supported_features:
        - cover.CoverEntityFeature.OPEN
        - cover.CoverEntityFeature.CLOSE
        - cover.CoverEntityFeature.SET_POSITION
  - id: climate.daikin_3b52
    name: Aire acondicionado
    aliases: [Aire]
    area: salon
    state: cool
    attributes:
      hvac_modes: ["off", cool, heat, dry, fan_only]
      current_temperature: 25
      target_temperature: 24
      fan_modes: [auto, low, medium, high]
      supported_features:
        - climate.ClimateEntityFeature.FAN_MODE
        - climate.ClimateEntityFeature.TURN_ON
        - climate.ClimateEntityFeature.TURN_OFF
  - id: fan.techo
    name: Ventilador
    area: dormitorio
    state: "off"
    attributes: {supported_features: [fan.FanEntityFeature.SET_SPEED]}
  - id: vacuum.aspiradora
    name: Aspiradora
    area: salon
    state: docked
    attributes:
      supported_features:
        - vacuum.VacuumEntityFeature.START
        - vacuum.VacuumEntityFeature.PAUSE
        - vacuum.VacuumEntityFeature.RETURN_HOME
        - vacuum.VacuumEntityFeature.STATE
  - id: number.comedero_racion
    name: Ración del comedero
    area: cocina
    state: 30
    attributes: {min: 10, max: 100, step: 5, unit_of_measurement: g}
  - id: media_player.cast_d81f
    name: Barra de sonido
    area: salon
    state: idle
    attributes: &altavoz
      device_class: speaker
      supported_features:
        - media_player.MediaPlayerEntityFeature.PLAY
        - media_player.MediaPlayerEntityFeature.PAUSE
        - media_player.MediaPlayerEntityFeature.VOLUME_SET
        - media_player.MediaPlayerEntityFeature.NEXT_TRACK
        - media_player.MediaPlayerEntityFeature.PREVIOUS_TRACK
        - media_player.MediaPlayerEntityFeature.PLAY_MEDIA
  - {id: media_player.cocina, name: Altavoz de la cocina, area: cocina, state: idle, attributes: *altavoz}
  - id: binary_sensor.zb_0f3c
    name: Puerta de casa
    area: recibidor
    state: "off"
    attributes: {device_class: door}
    history:
      - [-2, "09:00", "off"]
      - [-1, "20:30", "on"]
      - [-1, "20:31", "off"]
      - [0, "08:17", "on"]
      - [0, "08:19", "off"]
  - id: sensor.temperatura_terraza
    name: Temperatura de la terraza
    area: terraza
    state: 21
    attributes: {device_class: temperature, unit_of_measurement: °C}
    history:
      - [-2, "16:00", 31]
      - [-2, "22:00", 18]
      - [-1, "06:00", 10]
      - [-1, "11:00", 20]
      - [-1, "16:00", 28.5]
      - [-1, "21:00", 19]
      - [0, "01:00", 15]
      - [0, "06:00", 12.5]
      - [0, "09:00", 17]
      - [0, "10:40", 21]
  - {id: person.mama, name: Mamá, state: not_home, history: [[-2, "19:00", home], [0, "08:17", not_home]]}
  - {id: person.papa, name: Papá, state: not_home, history: [[-2, "19:00", home], [0, "06:45", not_home]]}
  - {id: person.abuela, name: Abuela, state: home}
  - id: weather.casa
    name: El tiempo
    state: sunny
    attributes: {temperature: 21, native_temperature_unit: °C, humidity: 39}
    daily:  # From today: condition, high, low, chance of rain.
      - [sunny, 27, 12, 0]
      - [partlycloudy, 29, 14, 5]
      - [rainy, 20, 13, 95]
      - [cloudy, 22, 9, 20]
      - [sunny, 25, 8, 0]
      - [sunny, 28, 11, 0]
      - [windy, 24, 12, 10]
    hourly:  # Day, from when, condition, temperature, chance of rain.
      - [0, "00:00", sunny, 21, 0]
      - [0, "13:00", sunny, 25, 0]
      - [0, "15:00", sunny, 27, 0]
      - [0, "18:00", sunny, 26, 0]
      - [0, "20:00", sunny, 23, 0]
      - [0, "22:00", clear-night, 18, 0]
      - [1, "04:00", clear-night, 14, 0]
      - [1, "10:00", partlycloudy, 22, 5]
      - [1, "14:00", partlycloudy, 29, 5]
      - [1, "20:00", cloudy, 20, 5]
      - [2, "05:00", rainy, 13, 95]
  - id: calendar.casa
    name: Agenda
    attributes:
      supported_features: [calendar.CalendarEntityFeature.CREATE_EVENT]
      events:
        - {summary: Fontanero, start: "2026-04-17 10:00", end: "2026-04-17 11:00"}
        - {summary: Paella en el pueblo, start: "2026-04-19 14:00", end: "2026-04-19 17:00"}
        - {summary: Reunión de vecinos, start: "2026-04-28 20:00", end: "2026-04-28 21:00"}
        - {summary: Boda de la prima, start: "2026-05-23", end: "2026-05-24"}
  - id: todo.compra
    name: Lista de la compra
    attributes:
      todo_items: [Azafrán, Tomates]
      supported_features:
        - todo.TodoListEntityFeature.CREATE_TODO_ITEM
        - todo.TodoListEntityFeature.UPDATE_TODO_ITEM
        - todo.TodoListEntityFeature.DELETE_TODO_ITEM
  - id: scene.1708455190
    name: Cine
    members:
      light.techo_salon: {state: "off"}
      light.wiz_a4c138: {state: "on", brightness: 26}
library:
  artists:
    Rosalía:
      El mal querer: [Malamente, Pienso en tu mirá, Bagdad, Di mi nombre]
      Motomami: [Saoko, Candy, La fama]
    Joan Manuel Serrat:
      Mediterráneo: [Mediterráneo, Aquellas pequeñas cosas, Lucía, Pueblo blanco]
    Paco de Lucía:
      Fuente y caudal: [Entre dos aguas, Aires choqueros, Solera]
    Estopa:
      Destrangis: [Vino tinto, Partiendo la pana, Demonios]
  playlists: [Verbena, Siesta, Viaje en coche]
scripts:
  - id: script.poner_musica
    alias: Poner música
    description: >-
      Reproduce música de la biblioteca de casa en un altavoz. Usa esta herramienta siempre que
      alguien pida escuchar un artista, un disco, una canción o una lista. No sirve para pausar,
      reanudar, saltar de canción ni cambiar el volumen. Sustituye lo que estuviera sonando.
    fields:
      media_type:
        name: Tipo
        required: true
        description: >-
          La clase de contenido que se ha pedido, que debe ser exactamente una de las opciones. Usa
          'track' para una canción concreta, 'album' para un disco entero, 'artist' cuando solo se
          nombra a un grupo o cantante, y 'playlist' para una lista. Si dudas, usa 'track'.
        selector: {select: {options: [track, album, artist, playlist]}}
      media_id:
        name: Título
        required: true
        description: >-
          El nombre de la canción, el disco, el artista o la lista, y nada más. Omite palabras como
          'la canción' o 'algo de', y omite la habitación. Para una canción o un disco, escribe aquí
          solo el título y pon el intérprete en su propio campo.
        selector: {text: {}}
      artist:
        name: Artista
        description: >-
          El intérprete de la canción o del disco, para distinguir grabaciones con el mismo título.
          Rellénalo solo si el usuario lo ha dicho. No lo deduzcas nunca de lo que tú sepas.
        selector: {text: {}}
      album:
        name: Disco
        description: >-
          El disco del que debe salir la canción. Rellénalo solo si el usuario ha nombrado tanto
          una canción como su disco. En cualquier otro caso tiene que quedar vacío.
        selector: {text: {}}
      area:
        name: Área
        description: >-
          El área en la que debe sonar la música. Si no se nombra ni una habitación ni un altavoz,
          usa el área desde la que se habla. Si se deja vacío, suena en el salón.
        selector: {area: {entity: {domain: media_player}}}
      player:
        name: Altavoz
        description: >-
          El ID de entidad del altavoz. Úsalo solo cuando se pida un aparato por su nombre, y no
          cuando se nombre una habitación. Tiene prioridad sobre el área.
        selector: {entity: {domain: media_player}}
    sequence:
      - action: media_player.play_media
        target:
          entity_id: >-
            {{ player | default('') or area_entities(area | default('') or 'salon')
               | select('match', 'media_player') | first }}
        data:
          media_content_type: "{{ media_type }}"
          media_content_id: "{{ media_id }} {{ artist | default('', true) }} {{ album | default('', true) }}"
  - id: script.precio_luz
    alias: Previsión del precio de la luz
    read_only: true
    description: >-
      Consulta la previsión del precio de la electricidad para un día, y devuelve la hora más
      barata y la más cara. Úsala para cualquier pregunta sobre cuándo conviene gastar. No cambia
      nada en la casa. Responde brevemente y solo con los datos devueltos.
    fields:
      fecha:
        name: Fecha
        required: true
        description: >-
          El día por el que se pregunta, con el formato AAAA-MM-DD. Calcula expresiones como
          'mañana' a partir de la fecha actual. Si no se menciona ningún día, usa el de hoy.
        selector: {date: {}}
    sequence:
      - variables:
          respuesta: >-
            {{ {'2026-04-16': {'hora_mas_barata': '13:00', 'hora_mas_cara': '21:00'},
                '2026-04-17': {'hora_mas_barata': '16:00', 'hora_mas_cara': '20:00'}}
               .get(fecha | string, {'aviso': 'No hay datos para ese día'}) }}
      - {stop: Hecho, response_variable: respuesta}
  - id: script.1711902277
    alias: Programar riego
    description: >-
      Graba en el programador de la terraza un riego único para una línea de goteo. El programador
      abre y cierra la válvula por sí mismo. No sirve para consultar los riegos ya programados ni
      para saber cuándo se regó por última vez.
    fields:
      valvula:
        name: Válvula
        required: true
        description: >-
          El ID de entidad de la válvula de goteo. Tiene que ser el ID de una válvula que exista,
          no su nombre ni el de las plantas que riega.
        selector: {entity: {domain: valve}}
      fecha:
        name: Fecha
        required: true
        description: >-
          El día del riego con el formato AAAA-MM-DD. Calcula 'mañana' o un día de la semana a
          partir de la fecha actual, siempre hacia delante. No puede ser una fecha pasada.
        selector: {date: {}}
      hora:
        name: Hora
        required: true
        description: >-
          La hora a la que empieza el riego, en formato de 24 horas HH:MM:SS. Ten en cuenta que
          'las ocho de la tarde' son las 20:00:00.
        selector: {time: {}}
      minutos:
        name: Minutos
        description: >-
          Cuántos minutos dura el riego, como número entero entre 1 y 60. Si el usuario no lo dice,
          omite este campo y se regará durante diez minutos.
        selector: {number: {min: 1, max: 60}}
    sequence:
      - {action: synthetic_home.send, data: {to: "{{ valvula }}"}}
  - id: script.dar_un_toque
    alias: Dar un toque
    aliases: [Avisar al móvil]
    description: >-
      Envía un aviso sonoro al móvil de alguien de la familia, con un texto si se desea. No hace
      llamadas, no lee mensajes y no puede decir dónde está un teléfono.
    fields:
      movil:
        name: Móvil
        required: true
        description: >-
          El ID de dispositivo del móvil que recibe el aviso. Elige el de la persona nombrada.
          Tiene que ser el ID del dispositivo, no el nombre de su dueña.
        selector: {device: {}}
      texto:
        name: Texto
        description: >-
          Un mensaje opcional que acompaña al aviso. Usa las palabras del usuario, y solo si ha
          dictado un mensaje. Si no, deja el campo vacío y no inventes nada.
        selector: {text: {}}
    sequence:
      - {action: synthetic_home.send, data: {to: "{{ movil }}"}}
  - id: script.perfumar
    alias: Perfumar una habitación
    aliases: [Ambientador]
    description: >-
      Hace que el difusor de una habitación suelte una dosis de fragancia en ese mismo momento.
      Úsala cuando alguien pida perfumar o ambientar un sitio, o quitar un mal olor.
    fields:
      habitacion:
        name: Habitación
        required: true
        description: >-
          El área que se quiere perfumar. Tiene que ser el ID de una de las áreas de la casa. Si se
          dice 'aquí', usa el área desde la que se habla.
        selector: {area: {}}
      aroma:
        name: Aroma
        description: >-
          La fragancia, que debe ser una de las opciones. Si el usuario no pide ninguna en concreto,
          omite este campo y se usará la misma que la última vez.
        selector: {select: {options: [lavanda, azahar, limón]}}
    sequence:
      - action: synthetic_home.send
        data:
          to: "{{ habitacion }}"
          error: "{{ 'El difusor no responde' if habitacion in ('bano', 'terraza') else '' }}"
