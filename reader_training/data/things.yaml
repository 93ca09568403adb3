# What a home can hold. Each language's patterns give the words for these.
#
# A thing is also its parent, so "the light" can mean a floor lamp. It takes its parent's `device`
# (the reader's label), `types` and `models` unless it has its own.
#   types   Its entities, as a domain with a device class after the dot. A home has some of them.
#   models  Maker and model, parted by a colon. Integrations name entities after these.
#   like    What its words mean in a home that has no such thing
#   brands  Each, as its models spell it, with the words for the thing that mean only that brand
#   spoken  People say it, but no entity is named so
things:
  light:
    device: light
    types: [light]
    models: ["Philips:Hue color lamp", "Signify:Hue White A19", "IKEA:TRADFRI bulb E27", "LIFX:Mini Color",
      "WiZ:RGBW Tunable", "Yeelight:Color 1S", "Shelly:Dimmer 2", "Lutron:Caseta Dimmer", "TP-Link:Tapo L530",
      "Innr:RB 285 C", "Tuya:TS0505B", "Osram:Smart+ Classic", "Nanoleaf:Essentials A19"]
    children:
      lamp:
        like: [light]
        children: {floor_lamp: {}, desk_lamp: {}, bedside_lamp: {}, reading_lamp: {}, table_lamp: {}}
      ceiling_light: {like: [light, pendant, chandelier]}
      pendant: {}
      chandelier: {}
      spotlight: {}
      light_strip: {models: ["Govee:H6159 LED Strip", "WLED:WLED", "Philips:Hue Lightstrip Plus"]}
      wall_light: {}
      night_light: {}
      cabinet_light: {}
      mirror_light: {}
      fairy_lights: {types: [light, switch.outlet]}
      floodlight: {}
  switch:
    device: switch
    types: [switch, switch.switch]
    like: [plug]
    models: ["Shelly:Plus 1PM", "Sonoff:ZBMINI", "Aqara:Relay T2", "Leviton:Decora DZ15S"]
  plug:
    device: switch
    types: [switch.outlet, switch]
    models: ["TP-Link:Kasa KP115", "Belkin:Wemo Mini", "Shelly:Plug S", "AVM:FRITZ!DECT 200", "Meross:MSS310",
      "TP-Link:Tapo P110", "Eve:Energy", "Sonoff:S26R2"]
    children: {power_strip: {}}
  appliance:
    device: appliance
    types: [switch.outlet, switch]
    models: ["Shelly:Plug S", "TP-Link:Tapo P110", "Tuya:TS011F"]
    silent: true # It has no words of its own.
    children:
      coffee_maker: {models: ["De'Longhi:Dinamica Plus", "Siemens:EQ.700", "Jura:E8", "Nespresso:Vertuo"]}
      kettle: {}
      oven: {types: [switch, sensor.enum]}
      washer: {types: [switch.outlet, sensor.enum, binary_sensor.running]}
      dryer: {types: [switch.outlet, sensor.enum, binary_sensor.running]}
      dishwasher: {types: [switch, sensor.enum, binary_sensor.running]}
      fridge: {types: [switch.outlet, sensor.temperature]}
      freezer: {types: [switch.outlet, sensor.temperature]}
      microwave: {}
      toaster: {}
      iron: {}
      rice_cooker: {}
      printer: {models: ["HP:LaserJet M110w", "Epson:EcoTank ET-2850", "Canon:PIXMA TS5350", "Brother:HL-L2350DW"]}
      computer: {models: ["Apple:iMac 24", "Apple:MacBook Air", "Lenovo:ThinkCentre M70", "Dell:OptiPlex 7010"]}
      console:
        types: [media_player, media_player, switch, switch.outlet]
        models: ["Sony:PlayStation 5", "Sony:PlayStation 4 Pro", "Microsoft:Xbox Series X", "Microsoft:Xbox One S",
          "Nintendo:Wii U", "Nintendo:Switch OLED", "Valve:Steam Deck"]
        brands:
          PlayStation: [playstation, ps5, ps4, play, playsi, plejka, плойка, プレステ]
          Xbox: [xbox]
          Nintendo: [nintendo, ニンテンドースイッチ]
      router: {models: ["AVM:FRITZ!Box 7590", "Netgear:Nighthawk R7000", "Ubiquiti:UniFi Express"]}
      charger: {}
      car_charger: {types: [switch, number], models: ["Wallbox:Pulsar Plus", "Easee:Home", "go-e:Charger Gemini"]}
      pump: {}
      pool_pump: {}
      fountain: {}
      aquarium: {}
      pet_feeder: {}
      sauna: {}
      hot_tub: {}
      fireplace: {}
      electric_blanket: {}
      towel_rail: {}
      christmas_tree: {}
      siren: {types: [siren]}
  fan:
    device: fan
    types: [fan]
    models: ["Dyson:Pure Cool TP07", "Xiaomi:Smart Standing Fan 2", "Dreo:Pilot Max", "Hunter:Signal"]
    children: {ceiling_fan: {like: [fan]}, extractor_fan: {types: [fan, switch], like: [fan]}, cooker_hood: {}}
  purifier: {device: fan, types: [fan], models: ["Levoit:Core 300S", "IKEA:STARKVIND", "Xiaomi:Air Purifier 4"]}
  humidifier: {device: humidifier, types: [humidifier.humidifier], models: ["Levoit:Classic 300S"]}
  dehumidifier: {device: humidifier, types: [humidifier.dehumidifier], models: ["Midea:Cube 20"]}
  cover:
    device: cover
    silent: true
    models: ["Somfy:RS100 io", "IKEA:FYRTUR", "Shelly:Plus 2PM", "Aqara:Driver E1", "Velux:SML"]
    children:
      blind: {types: [cover.blind, cover.shade, cover], like: [shutter, curtain]}
      curtain: {types: [cover.curtain, cover], like: [blind]}
      shutter: {types: [cover.shutter, cover], like: [blind]}
      awning: {types: [cover.awning]}
  garage_door: {device: garage, types: [cover.garage, cover], models: ["Chamberlain:myQ", "Meross:MSG100", "ratgdo:v2.5i"]}
  gate: {device: gate, types: [cover.gate], models: ["Nice:Robus 600", "CAME:BXV"]}
  door:
    device: door
    types: [lock, binary_sensor.door]
    models: ["Nuki:Smart Lock 3.0", "Yale:Assure 2", "August:Wi-Fi Smart Lock", "Schlage:Encode", "Aqara:U100"]
    children: {front_door: {like: [door]}, back_door: {}, side_door: {}, patio_door: {}}
  lock: {device: lock, types: [lock], like: [door, front_door, back_door], models: ["Nuki:Smart Lock Pro", "Yale:Linus L2"]}
  window:
    device: window
    types: [binary_sensor.window, cover.window]
    models: ["Aqara:MCCGQ11LM", "Sonoff:SNZB-04", "IKEA:PARASOLL"]
    children: {skylight: {}}
  valve:
    device: valve
    types: [valve, valve.water]
    models: ["Moen:Flo", "Sonoff:SWV"]
    children: {water_main: {like: [valve]}, gas_valve: {types: [valve.gas]}}
  sprinkler: {device: valve, types: [valve.water, switch], models: ["Rachio:3", "Gardena:Smart Water Control"]}
  climate:
    device: climate
    types: [climate]
    silent: true
    models: ["Google:Nest Learning Thermostat", "ecobee:SmartThermostat", "tado:Smart Radiator Thermostat",
      "Honeywell:T6 Pro", "Danfoss:Ally", "Netatmo:NATherm1"]
    children:
      thermostat: {like: [radiator, heat_pump, floor_heating, air_conditioner]}
      heating: {spoken: true, like: [thermostat, radiator, heat_pump, floor_heating, space_heater]}
      radiator: {like: [thermostat]}
      floor_heating: {}
      space_heater: {types: [climate, switch.outlet], like: [radiator], models: ["Mill:Gen 3 Panel Heater"]}
      heat_pump: {models: ["NIBE:S1255", "Vaillant:aroTHERM"]}
      air_conditioner: {like: [heat_pump, thermostat], models: ["Daikin:FTXM35R", "Mitsubishi:MSZ-AP25", "Sensibo:Sky", "Gree:Amber"]}
  water_heater: {device: water_heater, types: [water_heater, switch], models: ["Rheem:EcoNet", "Ariston:Velis"]}
  player:
    device: player
    silent: true
    children:
      any_player: {spoken: true, like: [tv, tv, speaker, speaker, soundbar, receiver, projector]}
      music: {spoken: true, like: [speaker, radio, soundbar, receiver]}
      tv:
        device: tv
        types: [media_player.tv, media_player]
        models: ["LG:webOS TV OLED65B3", "Samsung:QE55Q80C", "Sony:BRAVIA XR-55A80L", "Philips:55OLED807",
          "TCL:Roku TV 50S455", "Hisense:U7K", "Apple:Apple TV 4K", "Amazon:Fire TV Stick",
          "LG:webOS Smart TV 43UP7500", "LG:OLED evo 48A19LA", "LG:NanoCell 50NANO76", "Samsung:The Frame 50",
          "Samsung:Neo QLED QN90B", "Samsung:Crystal UHD UE43AU7170", "Panasonic:Viera TX-49GX800",
          "Philips:Ambilight 50PUS8506", "Vizio:SmartCast M55Q7", "Xiaomi:Mi TV P1", "Hisense:VIDAA 55A6K",
          "Toshiba:REGZA 43Z570", "Sharp:AQUOS 4T-C50", "Nvidia:SHIELD Android TV",
          "Google:Chromecast HD", "Roku:Ultra 4802"]
      projector: {device: tv, types: [media_player], models: ["Epson:EH-TW7000", "XGIMI:Horizon"]}
      speaker:
        device: speaker
        types: [media_player.speaker, media_player]
        like: [soundbar, receiver, radio]
        models: ["Sonos:One SL", "Sonos:Era 100", "Google:Nest Mini", "Amazon:Echo Dot", "Apple:HomePod mini",
          "Bose:SoundTouch 10", "IKEA:SYMFONISK", "WiiM:Pro", "Sonos:Move 2", "JBL:Authentics 200",
          "Denon:Home 150", "Google:Nest Audio", "Bluesound:Pulse Flex", "Marshall:Stanmore III"]
      soundbar: {device: speaker, types: [media_player.speaker], models: ["Sonos:Beam", "Samsung:HW-Q800C", "Sonos:Arc", "Bose:Smart Soundbar 600"]}
      receiver: {device: speaker, types: [media_player.receiver], like: [speaker], models: ["Denon:AVR-X2800H", "Yamaha:RX-V6A", "Onkyo:TX-NR6100", "Marantz:NR1711"]}
      radio: {device: speaker, types: [media_player, switch.outlet], like: [speaker], models: ["Roberts:Stream 94i"]}
  vacuum:
    device: vacuum
    types: [vacuum]
    models: ["Roborock:S7 MaxV", "iRobot:Roomba j7", "Ecovacs:Deebot X2", "Dreame:L10s Ultra", "Eufy:RoboVac 11S",
      "Roborock:Qrevo", "Neato:Botvac D7", "Shark:IQ Robot RV1001", "Narwal:Freo X"]
  mower: {device: mower, types: [lawn_mower], models: ["Husqvarna:Automower 430X", "Worx:Landroid M", "Segway:Navimow i105"]}
  camera: {device: camera, types: [camera], models: ["Reolink:RLC-810A", "Ubiquiti:G4 Bullet"]}
  sensor:
    device: sensor
    silent: true
    models: ["Aqara:T1", "Sonoff:SNZB", "Fibaro:FGMS-001"]
    children:
      motion_sensor: {types: [binary_sensor.motion, binary_sensor.occupancy]}
      smoke_alarm: {types: [binary_sensor.smoke]}
      leak_sensor: {types: [binary_sensor.moisture]}
      thermometer: {types: [sensor.temperature]}
      mailbox: {types: [binary_sensor.opening]}
      solar_panels: {types: [sensor.power], models: ["SolarEdge:SE5000H", "Fronius:Symo"]}
      phone: {types: [sensor.battery], models: ["Google:Pixel 8", "Apple:iPhone 15"]}
      car: {types: [sensor.battery, lock], models: ["Tesla:Model 3", "Volkswagen:ID.4"]}
  scene:
    device: scene
    types: [scene, script, input_boolean]
    silent: true
    children: {movie_scene: {}, night_scene: {}, morning_scene: {}, party_scene: {}, relax_scene: {},
      dinner_scene: {}, reading_scene: {}, away_scene: {}, guest_scene: {}, work_scene: {}}
  list:
    device: list
    types: [todo]
    children:
      shopping_list: {like: [store_list]}
      todo_list: {}
      packing_list: {}
      store_list: {} # One that is named after a shop
  calendar:
    device: calendar
    types: [calendar]
    silent: true
    children: {family_calendar: {}, work_calendar: {}}

# Names for several things at once. A pattern may start with these, or with any thing above.
groups:
  switched: [light, light, light, light, switch, plug, plug, appliance, appliance, fan, purifier, humidifier,
    dehumidifier, climate, water_heater, tv, player, sprinkler, camera]
  opening: [cover, cover, cover, garage_door, gate, door, window, valve]
  locked: [door, door, door, lock, gate, garage_door, car]
  levelled: [light, light, light, fan, cover, player]
  robot: [vacuum, vacuum, mower]
  anything: [switched, switched, switched, opening, opening, robot, sensor]

# The things of a pattern that names none, by its aspect, or else by its goal. Otherwise `anything`.
defaults:
  {brightness: light, white: light, volume: player, temperature: climate, speed: fan, cleaning: vacuum,
    mowing: mower, humidity: humidifier, power: appliance, "on": switched, "off": switched, toggle: switched,
    open: opening, close: opening, lock: locked, unlock: locked, set: levelled, up: levelled, down: levelled,
    max: levelled, min: levelled, color: light, mode: climate, start: robot, dock: robot, stop: player,
    pause: player, resume: player, next: player, previous: player, mute: player, unmute: player, add: list,
    complete: list, remove: list, clear: list}

# Each area, with those that its words can also mean.
areas:
  {living_room: [], kitchen: [], dining_room: [], bedroom: [main_bedroom], main_bedroom: [bedroom],
    guest_room: [], kids_room: [nursery, playroom], nursery: [], playroom: [], bathroom: [ensuite], ensuite: [],
    toilet: [bathroom], office: [], hallway: [entrance], entrance: [hallway], stairs: [], landing: [],
    laundry: [], pantry: [], closet: [], basement: [], attic: [], garage: [], workshop: [], shed: [], gym: [],
    cinema: [], conservatory: [], balcony: [], patio: [], porch: [], garden: [], front_garden: [], driveway: [],
    pool: [], greenhouse: [], outside: [garden]}
floors: [upstairs, downstairs]

# What tells two things, or two rooms, of one sort apart. `owner` has a % for a person's name.
qualifiers: [left, right, big, small, front, back, top, bottom, old, new, corner, window, sofa, table, door,
  owner]
