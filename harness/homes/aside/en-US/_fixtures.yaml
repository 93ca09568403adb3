# Model-labelled, and set aside for measuring: never train or tune on it.
# A suburban two-story house in the United States, with the names that integrations give.
language: en
unit_system: us_customary
now: 2027-07-15 19:10-05:00
areas:
  - {id: living, name: Living Room, floor: Main Floor}
  - {id: kitchen, name: Kitchen, floor: Main Floor}
  - {id: dining, name: Dining Room, floor: Main Floor}
  - {id: foyer, name: Foyer, floor: Main Floor}
  - {id: office, name: Office, floor: Main Floor}
  - {id: laundry, name: Laundry Room, floor: Main Floor}
  - {id: garage, name: Garage, floor: Main Floor}
  - {id: primary, name: Primary Bedroom, floor: Upstairs}
  - {id: bath, name: Primary Bathroom, floor: Upstairs}
  - {id: maya, name: Maya's Room, floor: Upstairs}
  - {id: guest, name: Guest Room, floor: Upstairs}
  - {id: hall, name: Upstairs Hallway, floor: Upstairs}
  - {id: basement, name: Basement, floor: Lower Level}
  - {id: porch, name: Front Porch}
  - {id: yard, name: Backyard}
devices:
  - {id: kitchen_satellite, name: Home Assistant Voice 09a3f1, area: kitchen}
  - {id: primary_satellite, name: Home Assistant Voice 0b72c4, area: primary}
  - id: living_room_main_lights
    name: Living Room Main Lights
    area: living
    info: {manufacturer: Lutron, model: Caseta PD-6WCL}
  - id: hue_color_lamp_1_floor_lamp
    name: Hue color lamp 1 Floor Lamp
    area: living
    info: {manufacturer: Signify, model: LCA007}
  - id: govee_h6199_tv_backlight
    name: Govee H6199 TV Backlight
    area: living
    info: {manufacturer: Govee, model: H6199}
  - id: kitchen_kitchen_ceiling_lights
    name: Kitchen Kitchen Ceiling Lights
    area: kitchen
    info: {manufacturer: Lutron, model: Caseta PD-6WCL}
  - id: kitchen_island_pendants
    name: Kitchen Island Pendants
    area: kitchen
    info: {manufacturer: Lutron, model: Caseta PD-6WCL}
  - id: wled_under_cabinet
    name: WLED Under Cabinet
    area: kitchen
    info: {manufacturer: WLED, model: ESP32}
  - id: dining_room_chandelier
    name: Dining Room Chandelier
    area: dining
    info: {manufacturer: Leviton, model: D26HD}
  - id: inovelli_vzm31_sn_foyer_light
    name: Inovelli VZM31-SN Foyer Light
    area: foyer
    info: {manufacturer: Inovelli, model: VZM31-SN}
  - id: elgato_key_light_air
    name: Elgato Key Light Air
    area: office
    info: {manufacturer: Elgato, model: Key Light Air}
  - id: office_office_overhead
    name: Office Office Overhead
    area: office
    info: {manufacturer: GE, model: Enbrighten 46203}
  - id: kasa_hs200_laundry_light
    name: Kasa HS200 Laundry Light
    area: laundry
    info: {manufacturer: TP-Link, model: HS200}
  - id: ratgdov25i_4c1e
    name: ratgdov25i 4c1e
    area: garage
    info: {manufacturer: ratgdo, model: v2.5i}
  - id: primary_bedroom_ceiling_light
    name: Primary Bedroom Ceiling Light
    area: primary
    info: {manufacturer: Bond, model: Bridge}
  - id: hue_white_lamp_dana_nightstand
    name: Hue white lamp Dana Nightstand
    area: primary
    info: {manufacturer: Signify, model: LWA003}
  - id: hue_white_lamp_marcus_nightstand
    name: Hue white lamp Marcus Nightstand
    area: primary
    info: {manufacturer: Signify, model: LWA003}
  - id: primary_bathroom_vanity_lights
    name: Primary Bathroom Vanity Lights
    area: bath
    info: {manufacturer: Lutron, model: Diva DVRF-6L}
  - id: lifx_a19_mayas_lamp
    name: LIFX A19 Maya's Lamp
    area: maya
    info: {manufacturer: LIFX, model: A19}
  - id: wyze_bulb_guest_room
    name: Wyze Bulb Guest Room
    area: guest
    info: {manufacturer: Wyze, model: WLPA19}
  - id: zooz_zen77_upstairs_hallway_light
    name: Zooz ZEN77 Upstairs Hallway Light
    area: hall
    info: {manufacturer: Zooz, model: ZEN77}
  - id: basement_recessed_lights
    name: Basement Recessed Lights
    area: basement
    info: {manufacturer: Lutron, model: Caseta PD-6WCL}
  - id: front_porch_sconces
    name: Front Porch Sconces
    area: porch
    info: {manufacturer: Lutron, model: Caseta PD-5ANS}
  - id: ring_floodlight_cam_backyard_light
    name: Ring Floodlight Cam Backyard Light
    area: yard
    info: {manufacturer: Ring, model: Floodlight Cam Wired Plus}
  - id: kasa_ep40_patio_string_lights
    name: Kasa EP40 Patio String Lights
    area: yard
    info: {manufacturer: TP-Link, model: EP40}
  - id: wemo_mini_coffee_maker
    name: Wemo Mini Coffee Maker
    area: kitchen
    info: {manufacturer: Belkin, model: F7C063}
  - id: kasa_kp115_chest_freezer
    name: Kasa KP115 Chest Freezer
    area: garage
    info: {manufacturer: TP-Link, model: KP115}
  - id: pentair_intellicenter_pool_pump
    name: Pentair IntelliCenter Pool Pump
    area: yard
    info: {manufacturer: Pentair, model: IntelliCenter}
  - id: rachio_3_front_lawn_sprinklers
    name: Rachio 3 Front Lawn Sprinklers
    area: porch
    info: {manufacturer: Rachio, model: Generation 3}
  - id: thirdreality_plug_dehumidifier
    name: ThirdReality Plug Dehumidifier
    area: basement
    info: {manufacturer: Third Reality, model: 3RSP02028BZ}
  - id: sonoff_s31_white_noise_machine
    name: Sonoff S31 White Noise Machine
    area: maya
    info: {manufacturer: Sonoff, model: S31}
  - id: haiku_living_room_fan
    name: Haiku Living Room Fan
    area: living
    info: {manufacturer: Big Ass Fans, model: Haiku L}
  - id: primary_bedroom_ceiling_fan
    name: Primary Bedroom Ceiling Fan
    area: primary
    info: {manufacturer: Bond, model: Bridge}
  - id: primary_bathroom_exhaust_fan
    name: Primary Bathroom Exhaust Fan
    area: bath
    info: {manufacturer: Zooz, model: ZEN71}
  - id: levoit_core_400s_air_purifier
    name: Levoit Core 400S Air Purifier
    area: office
    info: {manufacturer: Levoit, model: Core 400S}
  - id: living_room_serena_shades
    name: Living Room Serena Shades
    area: living
    info: {manufacturer: Lutron, model: Serena}
  - id: smartwings_primary_bedroom_blackout_shade
    name: SmartWings Primary Bedroom Blackout Shade
    area: primary
    info: {manufacturer: SmartWings, model: WM25L-Z}
  - id: motionblinds_office_blinds
    name: MotionBlinds Office Blinds
    area: office
    info: {manufacturer: Coulisse, model: CM-03}
  - id: schlage_encode_front_door
    name: Schlage Encode Front Door
    area: foyer
    info: {manufacturer: Schlage, model: BE489WB}
  - id: august_smart_lock_pro_back_door
    name: August Smart Lock Pro Back Door
    area: kitchen
    info: {manufacturer: August, model: ASL-03}
  - id: ecobee_main_floor_thermostat
    name: ecobee Main Floor Thermostat
    area: living
    info: {manufacturer: ecobee, model: Smart Thermostat Premium}
  - id: nest_learning_thermostat_upstairs
    name: Nest Learning Thermostat Upstairs
    area: hall
    info: {manufacturer: Google, model: Nest Learning Thermostat}
  - id: lg_webos_tv_oled65c2pua
    name: LG webOS TV OLED65C2PUA
    area: living
    info: {manufacturer: LG, model: OLED65C2PUA}
  - id: sonos_era_100_kitchen
    name: Sonos Era 100 Kitchen
    area: kitchen
    info: {manufacturer: Sonos, model: Era 100}
  - id: tcl_roku_tv_43s455_primary_bedroom
    name: TCL Roku TV 43S455 Primary Bedroom
    area: primary
    info: {manufacturer: TCL, model: 43S455}
  - id: roborock_s8_pro_ultra
    name: Roborock S8 Pro Ultra
    area: laundry
    info: {manufacturer: Roborock, model: S8 Pro Ultra}
  - id: tempest_st_00081_outdoor_temperature
    name: Tempest ST-00081 Outdoor Temperature
    area: yard
    info: {manufacturer: WeatherFlow, model: Tempest}
  - id: mayas_room_mayas_room_temperature
    name: Maya's Room Maya's Room Temperature
    area: maya
    info: {manufacturer: ecobee, model: SmartSensor}
  - id: aqara_wsdcgq11lm_basement_humidity
    name: Aqara WSDCGQ11LM Basement Humidity
    area: basement
    info: {manufacturer: Aqara, model: WSDCGQ11LM}
  - id: lg_thinq_washer_wm4000h_running
    name: LG ThinQ Washer WM4000H Running
    area: laundry
    info: {manufacturer: LG, model: WM4000H}
  - id: ring_contact_sensor_guest_room_window
    name: Ring Contact Sensor Guest Room Window
    area: guest
    info: {manufacturer: Ring, model: Contact Sensor}
  - id: ring_contact_sensor_kitchen_window
    name: Ring Contact Sensor Kitchen Window
    area: kitchen
    info: {manufacturer: Ring, model: Contact Sensor}
  - id: yolink_water_heater_leak_sensor
    name: YoLink Water Heater Leak Sensor
    area: basement
    info: {manufacturer: YoLink, model: YS7903}
  - id: ring_video_doorbell_pro_2_motion
    name: Ring Video Doorbell Pro 2 Motion
    area: porch
    info: {manufacturer: Ring, model: Video Doorbell Pro 2}
  - id: aqara_fp2_office_presence
    name: Aqara FP2 Office Presence
    area: office
    info: {manufacturer: Aqara, model: FP2}
  - id: eero_pro_6e_wan_status
    name: eero Pro 6E WAN status
    area: office
    info: {manufacturer: eero, model: Pro 6E}
entities:
  - {id: assist_satellite.kitchen, device: kitchen_satellite}
  - {id: assist_satellite.primary, device: primary_satellite}
  - id: light.living_room_main_lights
    name: Living Room Main Lights
    area: living
    device: living_room_main_lights
    state: 'on'
    attributes:
      supported_color_modes: [brightness]
      brightness: 204
  - id: light.hue_color_lamp_1_floor_lamp
    name: Hue color lamp 1 Floor Lamp
    area: living
    device: hue_color_lamp_1_floor_lamp
    state: 'on'
    attributes:
      supported_color_modes: [rgb]
      brightness: 153
      rgb_color: [255, 200, 150]
  - id: light.govee_h6199_tv_backlight
    name: Govee H6199 TV Backlight
    area: living
    device: govee_h6199_tv_backlight
    state: 'off'
    attributes:
      supported_color_modes: [rgb]
      brightness: 180
      rgb_color: [255, 200, 150]
  - id: light.kitchen_kitchen_ceiling_lights
    name: Kitchen Kitchen Ceiling Lights
    area: kitchen
    device: kitchen_kitchen_ceiling_lights
    state: 'on'
    attributes:
      supported_color_modes: [brightness]
      brightness: 230
  - id: light.kitchen_island_pendants
    name: Kitchen Island Pendants
    area: kitchen
    device: kitchen_island_pendants
    state: 'on'
    attributes:
      supported_color_modes: [brightness]
      brightness: 128
  - id: light.wled_under_cabinet
    name: WLED Under Cabinet
    area: kitchen
    device: wled_under_cabinet
    state: 'off'
    attributes:
      supported_color_modes: [rgb]
      brightness: 200
      rgb_color: [255, 200, 150]
  - id: light.dining_room_chandelier
    name: Dining Room Chandelier
    area: dining
    device: dining_room_chandelier
    state: 'on'
    attributes:
      supported_color_modes: [brightness]
      brightness: 255
  - id: light.inovelli_vzm31_sn_foyer_light
    name: Inovelli VZM31-SN Foyer Light
    area: foyer
    device: inovelli_vzm31_sn_foyer_light
    state: 'off'
    attributes:
      supported_color_modes: [brightness]
      brightness: 255
  - id: light.elgato_key_light_air
    name: Elgato Key Light Air
    area: office
    device: elgato_key_light_air
    state: 'on'
    attributes:
      supported_color_modes: [color_temp]
      brightness: 120
      color_temp_kelvin: 4500
      min_color_temp_kelvin: 2200
      max_color_temp_kelvin: 6500
  - id: light.office_office_overhead
    name: Office Office Overhead
    area: office
    device: office_office_overhead
    state: 'on'
    attributes:
      supported_color_modes: [brightness]
      brightness: 255
  - {id: light.kasa_hs200_laundry_light, name: Kasa HS200 Laundry Light, area: laundry, device: kasa_hs200_laundry_light,
    state: 'on'}
  - {id: light.ratgdov25i_4c1e_light, name: ratgdov25i 4c1e Light, area: garage, device: ratgdov25i_4c1e, state: 'on'}
  - id: light.primary_bedroom_ceiling_light
    name: Primary Bedroom Ceiling Light
    area: primary
    device: primary_bedroom_ceiling_light
    state: 'off'
    attributes:
      supported_color_modes: [brightness]
      brightness: 255
  - id: light.hue_white_lamp_dana_nightstand
    name: Hue white lamp Dana Nightstand
    area: primary
    device: hue_white_lamp_dana_nightstand
    state: 'on'
    attributes:
      supported_color_modes: [brightness]
      brightness: 102
  - id: light.hue_white_lamp_marcus_nightstand
    name: Hue white lamp Marcus Nightstand
    area: primary
    device: hue_white_lamp_marcus_nightstand
    state: 'off'
    attributes:
      supported_color_modes: [brightness]
      brightness: 102
  - id: light.primary_bathroom_vanity_lights
    name: Primary Bathroom Vanity Lights
    area: bath
    device: primary_bathroom_vanity_lights
    state: 'on'
    attributes:
      supported_color_modes: [brightness]
      brightness: 255
  - id: light.lifx_a19_mayas_lamp
    name: LIFX A19 Maya's Lamp
    area: maya
    device: lifx_a19_mayas_lamp
    state: 'on'
    attributes:
      supported_color_modes: [rgb]
      brightness: 140
      rgb_color: [255, 200, 150]
  - id: light.wyze_bulb_guest_room
    name: Wyze Bulb Guest Room
    area: guest
    device: wyze_bulb_guest_room
    state: 'off'
    attributes:
      supported_color_modes: [brightness]
      brightness: 255
  - id: light.zooz_zen77_upstairs_hallway_light
    name: Zooz ZEN77 Upstairs Hallway Light
    area: hall
    device: zooz_zen77_upstairs_hallway_light
    state: 'off'
    attributes:
      supported_color_modes: [brightness]
      brightness: 255
  - id: light.basement_recessed_lights
    name: Basement Recessed Lights
    area: basement
    device: basement_recessed_lights
    state: 'on'
    attributes:
      supported_color_modes: [brightness]
      brightness: 255
  - {id: light.front_porch_sconces, name: Front Porch Sconces, area: porch, device: front_porch_sconces, state: 'off'}
  - {id: light.ring_floodlight_cam_backyard_light, name: Ring Floodlight Cam Backyard Light, area: yard, device: ring_floodlight_cam_backyard_light,
    state: 'off'}
  - {id: switch.kasa_ep40_patio_string_lights, name: Kasa EP40 Patio String Lights, area: yard, device: kasa_ep40_patio_string_lights,
    state: 'off'}
  - {id: switch.wemo_mini_coffee_maker, name: Wemo Mini Coffee Maker, area: kitchen, device: wemo_mini_coffee_maker,
    state: 'off'}
  - {id: switch.kasa_kp115_chest_freezer, name: Kasa KP115 Chest Freezer, area: garage, device: kasa_kp115_chest_freezer,
    state: 'on'}
  - {id: switch.pentair_intellicenter_pool_pump, name: Pentair IntelliCenter Pool Pump, area: yard, device: pentair_intellicenter_pool_pump,
    state: 'on'}
  - {id: switch.rachio_3_front_lawn_sprinklers, name: Rachio 3 Front Lawn Sprinklers, area: porch, device: rachio_3_front_lawn_sprinklers,
    state: 'off'}
  - {id: switch.thirdreality_plug_dehumidifier, name: ThirdReality Plug Dehumidifier, area: basement, device: thirdreality_plug_dehumidifier,
    state: 'off'}
  - {id: switch.sonoff_s31_white_noise_machine, name: Sonoff S31 White Noise Machine, area: maya, device: sonoff_s31_white_noise_machine,
    state: 'off'}
  - id: fan.haiku_living_room_fan
    name: Haiku Living Room Fan
    area: living
    device: haiku_living_room_fan
    state: 'on'
    attributes:
      percentage: 50
      supported_features: [fan.FanEntityFeature.SET_SPEED]
  - id: fan.primary_bedroom_ceiling_fan
    name: Primary Bedroom Ceiling Fan
    area: primary
    device: primary_bedroom_ceiling_fan
    state: 'off'
    attributes:
      supported_features: [fan.FanEntityFeature.SET_SPEED]
  - {id: fan.primary_bathroom_exhaust_fan, name: Primary Bathroom Exhaust Fan, area: bath, device: primary_bathroom_exhaust_fan,
    state: 'on'}
  - id: fan.levoit_core_400s_air_purifier
    name: Levoit Core 400S Air Purifier
    area: office
    device: levoit_core_400s_air_purifier
    state: 'off'
    attributes:
      supported_features: [fan.FanEntityFeature.SET_SPEED]
  - id: cover.ratgdov25i_4c1e_door
    name: ratgdov25i 4c1e Door
    area: garage
    device: ratgdov25i_4c1e
    state: open
    attributes: {device_class: garage}
  - id: cover.living_room_serena_shades
    name: Living Room Serena Shades
    area: living
    device: living_room_serena_shades
    state: open
    attributes:
      device_class: shade
      current_position: 100
      supported_features: [cover.CoverEntityFeature.OPEN, cover.CoverEntityFeature.CLOSE, cover.CoverEntityFeature.SET_POSITION]
  - id: cover.smartwings_primary_bedroom_blackout_shade
    name: SmartWings Primary Bedroom Blackout Shade
    area: primary
    device: smartwings_primary_bedroom_blackout_shade
    state: open
    attributes:
      device_class: shade
      current_position: 100
      supported_features: [cover.CoverEntityFeature.OPEN, cover.CoverEntityFeature.CLOSE, cover.CoverEntityFeature.SET_POSITION]
  - id: cover.motionblinds_office_blinds
    name: MotionBlinds Office Blinds
    area: office
    device: motionblinds_office_blinds
    state: closed
    attributes:
      device_class: blind
      current_position: 0
      supported_features: [cover.CoverEntityFeature.OPEN, cover.CoverEntityFeature.CLOSE, cover.CoverEntityFeature.SET_POSITION]
  - {id: lock.schlage_encode_front_door, name: Schlage Encode Front Door, area: foyer, device: schlage_encode_front_door,
    state: unlocked}
  - {id: lock.august_smart_lock_pro_back_door, name: August Smart Lock Pro Back Door, area: kitchen, device: august_smart_lock_pro_back_door,
    state: locked}
  - id: climate.ecobee_main_floor_thermostat
    name: ecobee Main Floor Thermostat
    area: living
    device: ecobee_main_floor_thermostat
    state: cool
    attributes:
      temperature_unit: °F
      hvac_modes: ['off', cool, heat]
      current_temperature: 75
      target_temperature: 74
      supported_features: [climate.ClimateEntityFeature.TURN_ON, climate.ClimateEntityFeature.TURN_OFF]
  - id: climate.nest_learning_thermostat_upstairs
    name: Nest Learning Thermostat Upstairs
    area: hall
    device: nest_learning_thermostat_upstairs
    state: cool
    attributes:
      temperature_unit: °F
      hvac_modes: ['off', cool, heat]
      current_temperature: 77
      target_temperature: 76
      supported_features: [climate.ClimateEntityFeature.TURN_ON, climate.ClimateEntityFeature.TURN_OFF]
  - id: media_player.lg_webos_tv_oled65c2pua
    name: LG webOS TV OLED65C2PUA
    area: living
    device: lg_webos_tv_oled65c2pua
    state: playing
    attributes:
      device_class: tv
      volume_level: 0.24
      supported_features: [media_player.MediaPlayerEntityFeature.PLAY, media_player.MediaPlayerEntityFeature.PAUSE,
        media_player.MediaPlayerEntityFeature.VOLUME_SET, media_player.MediaPlayerEntityFeature.VOLUME_STEP, media_player.MediaPlayerEntityFeature.VOLUME_MUTE,
        media_player.MediaPlayerEntityFeature.TURN_ON, media_player.MediaPlayerEntityFeature.TURN_OFF]
  - id: media_player.sonos_era_100_kitchen
    name: Sonos Era 100 Kitchen
    area: kitchen
    device: sonos_era_100_kitchen
    state: playing
    attributes:
      device_class: speaker
      volume_level: 0.35
      supported_features: [media_player.MediaPlayerEntityFeature.PLAY, media_player.MediaPlayerEntityFeature.PAUSE,
        media_player.MediaPlayerEntityFeature.VOLUME_SET, media_player.MediaPlayerEntityFeature.VOLUME_STEP, media_player.MediaPlayerEntityFeature.VOLUME_MUTE,
        media_player.MediaPlayerEntityFeature.TURN_ON, media_player.MediaPlayerEntityFeature.TURN_OFF, media_player.MediaPlayerEntityFeature.NEXT_TRACK,
        media_player.MediaPlayerEntityFeature.PREVIOUS_TRACK]
  - id: media_player.tcl_roku_tv_43s455_primary_bedroom
    name: TCL Roku TV 43S455 Primary Bedroom
    area: primary
    device: tcl_roku_tv_43s455_primary_bedroom
    state: 'off'
    attributes:
      device_class: tv
      volume_level: 0.2
      supported_features: [media_player.MediaPlayerEntityFeature.PLAY, media_player.MediaPlayerEntityFeature.PAUSE,
        media_player.MediaPlayerEntityFeature.VOLUME_SET, media_player.MediaPlayerEntityFeature.VOLUME_STEP, media_player.MediaPlayerEntityFeature.VOLUME_MUTE,
        media_player.MediaPlayerEntityFeature.TURN_ON, media_player.MediaPlayerEntityFeature.TURN_OFF]
  - id: vacuum.roborock_s8_pro_ultra
    name: Roborock S8 Pro Ultra
    area: laundry
    device: roborock_s8_pro_ultra
    state: docked
    attributes:
      supported_features: [vacuum.VacuumEntityFeature.START, vacuum.VacuumEntityFeature.PAUSE, vacuum.VacuumEntityFeature.STOP,
        vacuum.VacuumEntityFeature.RETURN_HOME, vacuum.VacuumEntityFeature.STATE]
  - id: sensor.tempest_st_00081_outdoor_temperature
    name: Tempest ST-00081 Outdoor Temperature
    area: yard
    device: tempest_st_00081_outdoor_temperature
    state: 88
    attributes: {device_class: temperature, unit_of_measurement: °F}
  - id: sensor.mayas_room_mayas_room_temperature
    name: Maya's Room Maya's Room Temperature
    area: maya
    device: mayas_room_mayas_room_temperature
    state: 78
    attributes: {device_class: temperature, unit_of_measurement: °F}
  - id: sensor.aqara_wsdcgq11lm_basement_humidity
    name: Aqara WSDCGQ11LM Basement Humidity
    area: basement
    device: aqara_wsdcgq11lm_basement_humidity
    state: 67
    attributes: {device_class: humidity, unit_of_measurement: '%'}
  - id: sensor.kasa_kp115_chest_freezer_current_consumption
    name: Kasa KP115 Chest Freezer Current consumption
    area: garage
    state: 94
    attributes: {device_class: power, unit_of_measurement: W}
  - id: sensor.schlage_encode_front_door_battery
    name: Schlage Encode Front Door Battery
    area: foyer
    state: 41
    attributes: {device_class: battery, unit_of_measurement: '%'}
  - id: sensor.roborock_s8_pro_ultra_battery
    name: Roborock S8 Pro Ultra Battery
    area: laundry
    state: 100
    attributes: {device_class: battery, unit_of_measurement: '%'}
  - id: sensor.pentair_intellicenter_pool_water_temperature
    name: Pentair IntelliCenter Pool Water Temperature
    area: yard
    state: 83
    attributes: {device_class: temperature, unit_of_measurement: °F}
  - id: sensor.levoit_core_400s_pm2_5
    name: Levoit Core 400S PM2.5
    area: office
    state: 6
    attributes: {unit_of_measurement: µg/m³}
  - id: binary_sensor.lg_thinq_washer_wm4000h_running
    name: LG ThinQ Washer WM4000H Running
    area: laundry
    device: lg_thinq_washer_wm4000h_running
    state: 'on'
    attributes: {device_class: running}
  - id: binary_sensor.ring_contact_sensor_guest_room_window
    name: Ring Contact Sensor Guest Room Window
    area: guest
    device: ring_contact_sensor_guest_room_window
    state: 'on'
    attributes: {device_class: window}
  - id: binary_sensor.ring_contact_sensor_kitchen_window
    name: Ring Contact Sensor Kitchen Window
    area: kitchen
    device: ring_contact_sensor_kitchen_window
    state: 'off'
    attributes: {device_class: window}
  - id: binary_sensor.yolink_water_heater_leak_sensor
    name: YoLink Water Heater Leak Sensor
    area: basement
    device: yolink_water_heater_leak_sensor
    state: 'off'
    attributes: {device_class: moisture}
  - id: binary_sensor.ring_video_doorbell_pro_2_motion
    name: Ring Video Doorbell Pro 2 Motion
    area: porch
    device: ring_video_doorbell_pro_2_motion
    state: 'off'
    attributes: {device_class: motion}
  - id: binary_sensor.ratgdov25i_4c1e_obstruction
    name: ratgdov25i 4c1e Obstruction
    area: garage
    state: 'off'
    attributes: {device_class: problem}
  - id: binary_sensor.aqara_fp2_office_presence
    name: Aqara FP2 Office Presence
    area: office
    device: aqara_fp2_office_presence
    state: 'off'
    attributes: {device_class: occupancy}
  - {id: person.dana, name: Dana, state: home}
  - {id: person.marcus, name: Marcus, state: not_home}
  - id: todo.shopping_list
    name: Shopping List
    attributes:
      todo_items: [Tortillas, Half and half, Dog food]
      supported_features: [todo.TodoListEntityFeature.CREATE_TODO_ITEM, todo.TodoListEntityFeature.UPDATE_TODO_ITEM,
        todo.TodoListEntityFeature.DELETE_TODO_ITEM]
  - id: todo.costco
    name: Costco
    attributes:
      todo_items: [Paper towels, Batteries]
      supported_features: [todo.TodoListEntityFeature.CREATE_TODO_ITEM, todo.TodoListEntityFeature.UPDATE_TODO_ITEM,
        todo.TodoListEntityFeature.DELETE_TODO_ITEM]
  - id: sensor.ecobee_main_floor_thermostat_humidity
    name: ecobee Main Floor Thermostat Humidity
    area: living
    state: 48
    attributes: {device_class: humidity, unit_of_measurement: '%'}
  - id: sensor.brother_hl_l2350dw_black_toner_remaining
    name: Brother HL-L2350DW Black toner remaining
    area: office
    state: 22
    attributes: {unit_of_measurement: '%'}
  - id: binary_sensor.eero_pro_6e_wan_status
    name: eero Pro 6E WAN status
    area: office
    device: eero_pro_6e_wan_status
    state: 'on'
    attributes: {device_class: connectivity}
  - id: sensor.levoit_core_400s_filter_lifetime
    name: Levoit Core 400S Filter lifetime
    area: office
    state: 57
    attributes: {unit_of_measurement: '%'}
