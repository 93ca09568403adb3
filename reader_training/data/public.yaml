# What the public sets' labels mean in ours, as "kinds / goals / aspects". A sentence's label is any
# of those that are listed, and a part that is left out is unknown.
massive:
  alarm_query: pending
  alarm_remove: cancel wake.skip
  alarm_set: wake remind
  audio_volume_down: device / down set min / volume none
  audio_volume_mute: device stop later / mute off stop pause min none
  audio_volume_other: device / set up down max min mode / volume none
  audio_volume_up: device / up set max unmute on / volume none
  calendar_query: agenda pending
  calendar_remove: cancel.event cancel
  calendar_set: event remind
  cooking_query: chat
  cooking_recipe: chat
  datetime_convert: chat.time
  datetime_query: chat.time chat.date chat.until
  email_addcontact: online
  email_query: online
  email_querycontact: online
  email_sendemail: online
  general_greet: chat
  general_joke: chat
  general_quirky: chat chat.coin chat.die chat.more
  iot_cleaning: device later later.repeat / start stop dock
  iot_coffee: device later later.repeat / on
  iot_hue_lightchange: device / color set up down max min
  iot_hue_lightdim: device / down set min / brightness none
  iot_hue_lightoff: device later / off / none brightness
  iot_hue_lighton: device later / on max / none brightness
  iot_hue_lightup: device / up set max on / brightness none
  iot_wemo_off: device later / off / none
  iot_wemo_on: device later / on / none
  lists_createoradd: device.list / add
  lists_query: state.list
  lists_remove: device.list / remove clear complete
  music_dislikeness: chat device
  music_likeness: chat
  music_query: state.playing chat
  music_settings: device / mode next previous resume pause
  news_query: online
  play_audiobook: play device
  play_game: chat
  play_music: play
  play_podcasts: play device
  play_radio: play device
  qa_currency: online
  qa_definition: chat chat.spell
  qa_factoid: chat
  qa_maths: chat.maths chat chat.convert
  qa_stock: online
  recommendation_events: online
  recommendation_locations: online
  recommendation_movies: online
  social_post: online
  social_query: online
  takeaway_order: online
  takeaway_query: online
  transport_query: online
  transport_taxi: online
  transport_ticket: online
  transport_traffic: online
  weather_query: forecast

# What MASSIVE's speakers call their assistant. It has no slot, and is in no span of ours.
massive_assistants: olly|ollie|alexa|siri|cortana

# An intent's later kinds are allowed only where the English request matches this, which then also
# rules out its first. One `id` is the same request in every language.
massive_other_kinds:
  alarm_set: remind
  calendar_query: remind
  calendar_remove: remind
  calendar_set: remind|alert|notif|warn|forget
  iot_cleaning: \[(time|date|timeofday|general_frequency)
  iot_coffee: \[(time|date|timeofday|general_frequency)
  iot_hue_lightoff: \[time
  iot_hue_lighton: \[time
  iot_wemo_off: \[time
  iot_wemo_on: \[time
  play_audiobook: resume|continue|pause|unpause|stop
  play_podcasts: next|previous|skip|resume|continue|pause|go back
  play_radio: turn on (the|my) radio$|turn (the|my) radio on$|turn off|stop

# The spans that each slot can be. A slot is used where the kind has one of them.
massive_slots:
  house_place: place
  device_type: target
  color_type: value
  time: time end length which repeat
  date: time end which repeat
  timeofday: time which repeat
  general_frequency: repeat
  song_name: title
  artist_name: title
  music_genre: title
  radio_name: title
  playlist_name: title
  podcast_name: title
  audiobook_name: title
  event_name: title text which
  place_name: town
  list_name: target

# Intents that are not listed are left out: their kind varies, or they change the assistant itself.
clinc:
  chat: are_you_a_bot calories cook_time definition do_you_have_pets food_last fun_fact goodbye greeting
    how_old_are_you improve_credit_score ingredient_substitution ingredients_list jump_start meal_suggestion
    meaning_of_life nutrition_info oil_change_how plug_type recipe tell_joke thank_you translate
    travel_suggestion what_are_your_hobbies what_can_i_ask_you what_is_your_name where_are_you_from
    who_do_you_work_for who_made_you maybe
  online: balance bill_balance bill_due book_flight book_hotel cancel_reservation car_rental
    confirm_reservation credit_score directions distance exchange_rate flight_status freeze_account how_busy
    make_call order_status pay_bill restaurant_reservation restaurant_reviews restaurant_suggestion
    spending_history traffic transactions transfer travel_alert uber
  wake: alarm
  chat.maths: calculator
  agenda: calendar meeting_schedule
  event cancel.event: calendar_update
  event: schedule_meeting
  no stop: cancel
  device / up down set max min / volume none: change_volume
  chat.date: date
  chat.coin: flip_coin
  chat.die: roll_dice
  chat.convert: measurement_conversion
  device / next: next_song
  "no": "no"
  "yes": "yes"
  play: play_music
  pending notes state.list: reminder
  remind: reminder_update
  state.list: shopping_list todo_list
  device.list / add remove clear complete: shopping_list_update todo_list_update
  device state later: smart_home
  chat.spell: spelling
  announce: text
  chat.time: time timezone
  timer / start: timer
  forecast: weather
  state.playing: what_song

# Home Assistant's intents. Those with a domain are used for it.
templates:
  HassTurnOn: device / on / none
  HassTurnOn cover: device / open / none
  HassTurnOn valve: device / open / none
  HassTurnOn lock: device / lock / none
  HassTurnOff: device / off / none
  HassTurnOff cover: device / close / none
  HassTurnOff valve: device / close / none
  HassTurnOff lock: device / unlock / none
  HassLightSet: device / set color max min
  HassSetPosition: device / set / none
  HassFanSetSpeed: device / set / speed none
  HassClimateSetTemperature: device / set / temperature none
  HassClimateSetFanMode: device / mode
  HassSetVolume: device / set / volume none
  HassSetVolumeRelative: device / up down / volume none
  HassMediaNext: device / next / none
  HassMediaPrevious: device / previous / none
  HassMediaPause: device / pause stop / none
  HassMediaUnpause: device / resume / none
  HassMediaPlayerMute: device / mute
  HassMediaPlayerUnmute: device / unmute
  HassMediaSearchAndPlay: play
  HassVacuumStart: device / start
  HassVacuumCleanArea: device / start
  HassVacuumReturnToBase: device / dock / none
  HassLawnMowerStartMowing: device / start
  HassLawnMowerDock: device / dock / none
  HassListAddItem: device.list / add
  HassListCompleteItem: device.list / complete remove
  HassListRemoveItem: device.list / remove
  HassShoppingListAddItem: device.list / add
  HassShoppingListCompleteItem: device.list / complete remove
  HassStartTimer: timer / start
  HassCancelTimer: timer / remove
  HassCancelAllTimers: timer / remove
  HassIncreaseTimer: timer / up
  HassDecreaseTimer: timer / down
  HassPauseTimer: timer / pause
  HassUnpauseTimer: timer / resume
  HassTimerStatus: timer / read
  HassClimateGetTemperature: state / read / temperature
  HassGetState: state state.which state.count state.people
  HassGetWeather: forecast
  HassGetCurrentDate: chat.date
  HassGetCurrentTime: chat.time
  HassBroadcast: announce
  HassNevermind: no stop

# The things that the device lists' types are.
device_types:
  {light: light, light-dimmable: light, light-rgbw: light, smart-plug: plug, switch: switch, exhaust-fan: fan,
    smart-speaker: speaker, smart-tv: tv, hvac: thermostat, heat-pump: heat_pump, vacuum: vacuum, camera: camera,
    smart-sprinkler: sprinkler, water-valve: valve, garage-door: garage_door, gate: gate, smart-lock: lock,
    motion-sensor: motion_sensor, smart-blinds: blind}
