# Model-labelled. A terraced house in England, on a Wednesday afternoon in May.
language: en
now: "2026-05-13 14:00+01:00"
areas:
  - {id: hall, name: Hall, floor: Downstairs}
  - {id: kitchen, name: Kitchen, floor: Downstairs}
  - {id: lounge, name: Lounge, floor: Downstairs, aliases: [Living Room]}
  - {id: office, name: Office, floor: Upstairs}
  - {id: bedroom, name: Bedroom, floor: Upstairs}
  - {id: garage, name: Garage}
  - {id: garden, name: Garden}
devices:
  - {id: kitchen_satellite, name: Kitchen Satellite, area: kitchen}
  - {id: office_satellite, name: Office Satellite, area: office}
  - {id: bedroom_satellite, name: Bedroom Satellite, area: bedroom}
  - {id: mums_phone, name: "Mum's Phone"}
  - {id: dads_phone, name: "Dad's Phone"}
entities:
  - {id: assist_satellite.kitchen, device: kitchen_satellite}
  - {id: assist_satellite.office, device: office_satellite}
  - {id: assist_satellite.bedroom, device: bedroom_satellite}
  - {id: light.hall, name: Hall Light, area: hall, state: "off"}
  - {id: light.porch, name: Porch Light, area: garden, state: "on"}
  - id: light.kitchen
    name: Kitchen Light
    area: kitchen
    state: "on"
    attributes: &dimmable {supported_color_modes: [brightness], brightness: 204}
  - {id: light.lounge_ceiling, name: Lounge Light, area: lounge, state: "on", attributes: *dimmable}
  - {id: light.0x00158d0004a1, name: Floor Lamp, area: lounge, state: "off", attributes: *dimmable}
  - id: light.bulb_7f3a
    name: Office Lamp
    area: office
    state: "on"
    attributes:
      supported_color_modes: [color_temp]
      brightness: 180
      color_temp_kelvin: 4000
      min_color_temp_kelvin: 2200
      max_color_temp_kelvin: 6500
  - {id: light.bulb_c210, name: Left Bedside Lamp, area: bedroom, state: "off"}
  - {id: light.bulb_c211, name: Right Bedside Lamp, area: bedroom, state: "off"}
  - {id: switch.plug_91be, name: Coffee Machine, area: kitchen, state: "off"}
  - {id: switch.plug_44d0, name: Dehumidifier, area: garage, state: "off"}
  - {id: lock.front_door, name: Front Door Lock, area: hall, state: locked}
  - {id: cover.garage_door, name: Garage Door, area: garage, state: closed, attributes: {device_class: garage}}
  - id: climate.thermostat
    name: Thermostat
    area: hall
    state: heat
    attributes:
      hvac_modes: ["off", heat, cool, auto]
      current_temperature: 20.5
      target_temperature: 21
      preset_modes: [none, eco, comfort, away]
      preset_mode: none
      fan_modes: [auto, low, high]
      supported_features:
        - climate.ClimateEntityFeature.PRESET_MODE
        - climate.ClimateEntityFeature.FAN_MODE
        - climate.ClimateEntityFeature.TURN_ON
        - climate.ClimateEntityFeature.TURN_OFF
  - id: fan.bedroom
    name: Bedroom Fan
    area: bedroom
    state: "off"
    attributes:
      preset_modes: [normal, breeze, sleep]
      supported_features: [fan.FanEntityFeature.SET_SPEED, fan.FanEntityFeature.PRESET_MODE]
  - id: vacuum.s8_a51c
    name: Robot Vacuum
    area: lounge
    state: docked
    attributes:
      supported_features:
        - vacuum.VacuumEntityFeature.START
        - vacuum.VacuumEntityFeature.PAUSE
        - vacuum.VacuumEntityFeature.STOP
        - vacuum.VacuumEntityFeature.RETURN_HOME
        - vacuum.VacuumEntityFeature.STATE
  - {id: select.dishwasher, name: Dishwasher Programme, area: kitchen, state: Normal, attributes: {options: [Normal, Quick, Glass]}}
  - id: number.charger_current
    name: Car Charger Current
    area: garage
    state: 16
    attributes: {min: 6, max: 32, step: 1, unit_of_measurement: A}
  - id: media_player.kitchen_speaker
    name: Kitchen Speaker
    area: kitchen
    state: idle
    attributes: &speaker
      device_class: speaker
      supported_features:
        - media_player.MediaPlayerEntityFeature.PLAY
        - media_player.MediaPlayerEntityFeature.PAUSE
        - media_player.MediaPlayerEntityFeature.VOLUME_SET
        - media_player.MediaPlayerEntityFeature.NEXT_TRACK
        - media_player.MediaPlayerEntityFeature.PREVIOUS_TRACK
        - media_player.MediaPlayerEntityFeature.PLAY_MEDIA
        - media_player.MediaPlayerEntityFeature.SEARCH_MEDIA
  - {id: media_player.rincon_5caa, name: Office Speaker, area: office, state: idle, attributes: *speaker}
  - id: sensor.washer
    name: Washer
    area: kitchen
    state: running
    attributes: {device_class: enum, options: [running, finished]}
    history: [[-2, "09:00", finished], [0, "13:10", running]]
  - id: binary_sensor.contact_2b9e
    name: Front Door
    area: hall
    state: "off"
    attributes: {device_class: door}
    history:
      - [-2, "07:00", "off"]
      - [-1, "18:20", "on"]
      - [-1, "18:21", "off"]
      - [0, "08:05", "on"]
      - [0, "08:06", "off"]
      - [0, "11:42", "on"]
      - [0, "11:44", "off"]
  - id: sensor.outside_temperature
    name: Outside Temperature
    area: garden
    state: 20
    attributes: {device_class: temperature, unit_of_measurement: °C}
    history:
      - [-2, "15:00", 25.5]
      - [-2, "23:00", 8]
      - [-1, "04:00", 1.5]
      - [-1, "09:00", 10]
      - [-1, "15:00", 22.5]
      - [-1, "19:00", 15]
      - [-1, "23:00", 8]
      - [0, "02:00", 5]
      - [0, "04:30", 3.5]
      - [0, "07:00", 7]
      - [0, "10:00", 14]
      - [0, "13:30", 20]
  - {id: person.mum, name: Mum, state: home, history: [[-2, "17:00", home], [0, "08:05", not_home], [0, "11:42", home]]}
  - {id: person.dad, name: Dad, state: not_home, history: [[-2, "18:00", home], [0, "07:25", not_home]]}
  - {id: person.grandma, name: Grandma, state: home}
  - id: weather.home
    name: Weather
    state: sunny
    attributes: {temperature: 20, native_temperature_unit: °C, humidity: 48}
    daily:  # From today: condition, high, low, chance of rain.
      - [sunny, 20, 8, 0]
      - [rainy, 12, 6, 90]
      - [cloudy, 17, 4, 10]
      - [sunny, 24, 10, 0]
      - [lightning-rainy, 22, 13, 80]
      - [windy, 15, 9, 20]
      - [partlycloudy, 18, 9, 10]
    hourly:  # Day, from when, condition, temperature, chance of rain.
      - [0, "00:00", sunny, 20, 0]
      - [0, "17:00", sunny, 18, 0]
      - [0, "19:00", partlycloudy, 16, 0]
      - [0, "21:00", clear-night, 11, 0]
      - [0, "23:00", clear-night, 8, 0]
      - [1, "04:00", cloudy, 6, 0]
      - [1, "08:00", cloudy, 7, 0]
      - [1, "11:00", cloudy, 12, 10]
      - [1, "15:00", rainy, 10, 90]
      - [1, "22:00", cloudy, 6, 20]
      - [2, "03:00", cloudy, 4, 10]
      - [2, "10:00", cloudy, 17, 10]
  - id: calendar.family
    name: Family Calendar
    attributes:
      supported_features: [calendar.CalendarEntityFeature.CREATE_EVENT]
      events:
        - {summary: Optician, start: "2026-05-05 10:00", end: "2026-05-05 10:30"}
        - {summary: Boiler service, start: "2026-05-14 09:30", end: "2026-05-14 10:30"}
        - {summary: Swimming lesson, start: "2026-05-16 11:00", end: "2026-05-16 12:00"}
        - {summary: School concert, start: "2026-05-21 18:00", end: "2026-05-21 20:00"}
        - {summary: Car inspection, start: "2026-06-05 08:30", end: "2026-06-05 09:30"}
        - {summary: Village fair, start: "2026-06-20", end: "2026-06-21"}
  - id: todo.groceries
    name: Groceries
    attributes:
      todo_items: [Butter, Apples]
      supported_features:
        - todo.TodoListEntityFeature.CREATE_TODO_ITEM
        - todo.TodoListEntityFeature.UPDATE_TODO_ITEM
        - todo.TodoListEntityFeature.DELETE_TODO_ITEM
  - id: scene.1714820355
    name: Cosy Evening
    aliases: [Snug Mode]
    members: {light.lounge_ceiling: {state: "off"}, light.0x00158d0004a1: {state: "on", brightness: 77}}
  - id: scene.1714820990
    name: Bedtime
    members:
      light.kitchen: {state: "off"}
      light.lounge_ceiling: {state: "off"}
      light.bulb_c210: {state: "on"}
library:
  artists:
    ABBA:
      Arrival: [Dancing Queen, "Money, Money, Money", "Knowing Me, Knowing You", Tiger]
    Queen:
      A Night at the Opera: [Death on Two Legs, "You're My Best Friend", Sweet Lady, Seaside Rendezvous, Love of My Life, Good Company, Bohemian Rhapsody]
      News of the World: [We Will Rock You, We Are the Champions, Spread Your Wings, "It's Late", My Melancholy Blues]
      Jazz: [Mustapha, Jealousy, Bicycle Race, Let Me Entertain You, "Don't Stop Me Now"]
      Sheer Heart Attack: [Brighton Rock, Killer Queen, Tenement Funster, "Now I'm Here", Stone Cold Crazy]
    Lionel Richie:
      "Can't Slow Down": [All Night Long, Hello, Penny Lover]
    Adele:
      "25": [Hello, When We Were Young, Water Under the Bridge]
    Fleetwood Mac:
      Rumours: [Second Hand News, Dreams, Go Your Own Way, Songbird, The Chain]
    Miles Davis:
      Kind of Blue: [So What, Freddie Freeloader, Blue in Green]
  playlists: [Sunday Morning, Deep Focus, Kitchen Disco, Queen Covers]
scripts:
  - id: script.play_music
    alias: Play Music
    description: >-
      Plays music from the household's library on a speaker. Use this tool whenever someone asks to
      hear an artist, an album, a track or a playlist. Do not use it to pause, resume or skip, or
      to change the volume. It starts playback at once and replaces whatever was in the queue.
    fields:
      media_type:
        name: Media type
        required: true
        description: >-
          The kind of thing that was asked for, which must be exactly one of the options. Use
          'track' when the request is for one particular song, 'album' when it is for a whole
          record, 'artist' when only a band or a singer is named, and 'playlist' when the user
          asks for a playlist by its name. If in doubt between a track and an album, use 'track'.
        selector: {select: {options: [track, album, artist, playlist]}}
      media_id:
        name: Media ID
        required: true
        description: >-
          The name of the track, album, artist or playlist to play, and nothing else. Leave out
          words such as 'the song', 'some music by' or 'my playlist', and leave out the room. For
          a track or an album, give only its title here and put the performer in the artist field.
        selector: {text: {}}
      artist:
        name: Artist
        description: >-
          The performer of the requested track or album, which narrows the search when several
          recordings share a title. Fill this in only when the user named the performer. Never
          guess it from your own knowledge, and leave it empty for a playlist.
        selector: {text: {}}
      album:
        name: Album
        description: >-
          The album that the requested track should be taken from, for when the same song appears
          on several records. Fill this in only when the user named both a track and its album.
          In every other case it must be left empty.
        selector: {text: {}}
      area:
        name: Area
        description: >-
          The area in which the music should play. If the request names no area and no speaker,
          use the area that the request came from. If that is unknown too, leave this empty and
          the music plays in the kitchen.
        selector: {area: {entity: {domain: media_player}}}
      player:
        name: Media player
        description: >-
          The entity ID of the speaker to play on. Use this only when the user asks for a speaker
          by its name, and not when they name a room. It takes precedence over the area.
        selector: {entity: {domain: media_player}}
    sequence:
      - action: media_player.play_media
        target:
          entity_id: >-
            {{ player | default('') or area_entities(area | default('') or 'kitchen')
               | select('match', 'media_player') | first }}
        data:
          media_content_type: "{{ media_type }}"
          media_content_id: "{{ media_id }} {{ artist | default('', true) }} {{ album | default('', true) }}"
  - id: script.fetch_forecast
    alias: Fetch Weather Forecast
    read_only: true
    description: >-
      Fetches the weather forecast for one day, either as a summary of the day or hour by hour.
      Use this tool for any question about the weather to come, such as rain, wind, sunshine or
      temperature. It changes nothing. Answer from the returned data only, and keep it brief.
    fields:
      date:
        name: Date
        required: true
        description: >-
          The day that the question is about, in the format YYYY-MM-DD. Work out words such as
          'tomorrow' or the name of a weekday from the current date, always looking forward. If
          no day is mentioned, use today. The forecast reaches six days beyond today.
        selector: {date: {}}
      period:
        name: Period
        required: true
        description: >-
          Use 'daily' when the question is about a day as a whole, which gives its high, its low
          and its general condition. Use 'hourly' when it is about a time or a part of the day,
          such as the morning or tonight. Hourly data covers only the next 48 hours.
        selector: {select: {options: [daily, hourly]}}
    sequence:
      - action: weather.get_forecasts
        target: {entity_id: weather.home}
        data: {type: "{{ period }}"}
        response_variable: all
      - variables:
          answer:
            forecast: "{{ all['weather.home'].forecast | selectattr('datetime', 'match', date | string) | list }}"
      - {stop: Done, response_variable: answer}
  - id: script.1715003412
    alias: Blink a Light
    aliases: [Attention Signal]
    description: >-
      Flashes one light a number of times and then leaves it as it was. Use it to catch the
      attention of someone who is wearing headphones, or to find out which bulb is which. Do not
      use it when the user simply wants a light switched on or off.
    fields:
      light:
        name: Light
        required: true
        description: >-
          The entity ID of the light that should flash. It has to be the ID of an existing light,
          not its friendly name and not the name of a room. Only one light can be given.
        selector: {entity: {domain: light}}
      times:
        name: Times
        description: >-
          How many times the light flashes, as a whole number from 1 to 10. If the user does not
          say how often, leave this out and the light flashes twice.
        selector: {number: {min: 1, max: 10}}
    sequence:
      - repeat:
          count: "{{ 2 * (times | default(2) | int) }}"
          sequence: [{action: light.toggle, target: {entity_id: "{{ light }}"}}]
  - id: script.ring_phone
    alias: Ring a Phone
    aliases: [Find My Phone]
    description: >-
      Makes a family member's phone ring at full volume, even when it is on silent, so that it can
      be found in the house. It does not place a call, and it cannot report where a phone is.
    fields:
      phone:
        name: Phone
        required: true
        description: >-
          The device ID of the phone that should ring. Choose the device that belongs to the
          person who was named. It has to be the ID of the device, not the name of its owner.
        selector: {device: {}}
      message:
        name: Message
        description: >-
          An optional line of text to show on the lock screen while the phone rings. Use the
          user's own words, and only if they dictated a message. Otherwise leave this empty.
        selector: {text: {}}
    sequence:
      - {action: synthetic_home.send, data: {to: "{{ phone }}"}}
  - id: script.book_cleaner
    alias: Book the Cleaner
    description: >-
      Sends a booking to the cleaning agency, for a person to come and clean one room on a given
      day. The agency charges for every booking, so use this only when the user clearly asks for
      one. It has nothing to do with the robot vacuum, and it cannot look up earlier bookings.
    fields:
      room:
        name: Room
        required: true
        description: >-
          The area that is to be cleaned. It has to be the ID of one of the home's areas. For
          several rooms, call this tool once for each of them.
        selector: {area: {}}
      date:
        name: Date
        required: true
        description: >-
          The day of the visit in the format YYYY-MM-DD. Work out relative days such as 'tomorrow'
          or 'on Friday' from the current date. The date must not lie in the past.
        selector: {date: {}}
      time:
        name: Time
        required: true
        description: >-
          The time at which the cleaner should arrive, on the 24-hour clock in the format
          HH:MM:SS. The agency works from seven in the morning until six in the evening.
        selector: {time: {}}
      level:
        name: Level
        description: >-
          How thorough the clean should be. 'light' is dusting and tidying, 'standard' adds the
          floors, and 'deep' adds windows and appliances. Leave it out if the user does not say.
        selector: {select: {options: [light, standard, deep]}}
      note:
        name: Note
        description: >-
          Optional instructions that are passed on to the cleaner word for word. Fill this in only
          when the user gave such instructions. Do not repeat the booking or make anything up.
        selector: {text: {multiline: true}}
    sequence:
      - action: synthetic_home.send
        data:
          to: agency
          error: "{{ 'The agency does not clean garages or gardens' if room in ('garage', 'garden') else '' }}"
