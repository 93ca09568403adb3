# The cases are model-written and model-labelled. They are for measuring: never train or tune on them.
# A town house in China. It is Wednesday 12 August, 19:15.
# Chinese has no spaces, so a phrase of a reply is meant to match wherever it stands.
language: zh-CN
now: "2026-08-12 19:15+08:00"
areas:
  - {id: keting, name: 客厅, floor: 一楼}
  - {id: chufang, name: 厨房, floor: 一楼}
  - {id: canting, name: 餐厅, floor: 一楼}
  - {id: xuanguan, name: 玄关, floor: 一楼}
  - {id: zhuwo, name: 主卧, floor: 二楼}
  - {id: ertong, name: 儿童房, floor: 二楼}
  - {id: shufang, name: 书房, floor: 二楼}
  - {id: weishengjian, name: 卫生间, floor: 二楼}
  - {id: cheku, name: 车库}
  - {id: yangtai, name: 阳台}
devices:
  - {id: keting_satellite, name: 客厅语音助手, area: keting}
  - {id: chufang_satellite, name: 厨房语音助手, area: chufang}
  - {id: zhuwo_satellite, name: 主卧语音助手, area: zhuwo}
  - {id: shufang_satellite, name: 书房语音助手, area: shufang}
  - id: lightstrip_1s_8474
    name: Yeelight 彩光灯带 1S
    area: keting
    info: {manufacturer: Yeelight, model: Lightstrip 1S}
  - {id: mx420_6adc, name: 餐厅 餐厅吸顶灯, area: canting, info: {manufacturer: Opple, model: MX420}}
  - id: desk_lamp_pro_7364
    name: 米家台灯 Pro
    area: shufang
    info: {manufacturer: Xiaomi, model: Desk Lamp Pro}
  - {id: gn_y2011_858f, name: 公牛智能插座 电蚊香, area: ertong, info: {manufacturer: Bull, model: GN-Y2011}}
  - {id: a100_78ab, name: Aqara 智能门锁 A100 大门, area: xuanguan, info: {manufacturer: Aqara, model: A100}}
  - {id: m2_c478, name: 杜亚 M2 主卧窗帘, area: zhuwo, info: {manufacturer: Dooya, model: M2}}
  - {id: kfr_72lw_fbf4, name: 格力 KFR-72LW 客厅空调, area: keting, info: {manufacturer: Gree, model: KFR-72LW}}
  - {id: e7k_ef20, name: 海信电视 E7K, area: keting, info: {manufacturer: Hisense, model: E7K}}
  - {id: g20_4bed, name: 石头扫地机器人 G20, area: keting, info: {manufacturer: Roborock, model: G20}}
entities:
  - {id: assist_satellite.keting, device: keting_satellite}
  - {id: assist_satellite.chufang, device: chufang_satellite}
  - {id: assist_satellite.zhuwo, device: zhuwo_satellite}
  - {id: assist_satellite.shufang, device: shufang_satellite}
  - id: light.diaodeng
    name: 客厅吊灯
    area: keting
    state: "on"
    attributes: {supported_color_modes: [brightness], brightness: 204}
  - id: light.lightstrip_1s_8474
    device: lightstrip_1s_8474
    area: keting
    state: "on"
    attributes: {supported_color_modes: [rgb], brightness: 150, rgb_color: [255, 214, 170]}
  - id: light.luodideng
    name: 落地灯
    area: keting
    state: "off"
    attributes: {supported_color_modes: [brightness], brightness: 128}
  - {id: light.chufang, name: 厨房灯, area: chufang, state: "on"}
  - id: light.mx420_6adc
    device: mx420_6adc
    area: canting
    state: "on"
    attributes: {supported_color_modes: [brightness], brightness: 255}
  - {id: light.xuanguan, name: 玄关灯, area: xuanguan, state: "off"}
  - id: light.zhuwo
    name: 主卧灯
    area: zhuwo
    state: "on"
    attributes: {supported_color_modes: [brightness], brightness: 180}
  - id: light.yedeng
    name: 小夜灯
    area: ertong
    state: "on"
    attributes: {supported_color_modes: [brightness], brightness: 30}
  - id: light.desk_lamp_pro_7364
    device: desk_lamp_pro_7364
    area: shufang
    state: "off"
    attributes:
      supported_color_modes: [color_temp]
      brightness: 200
      color_temp_kelvin: 4000
      min_color_temp_kelvin: 2200
      max_color_temp_kelvin: 6500
  - {id: light.weishengjian, name: 卫生间灯, area: weishengjian, state: "on"}
  - {id: light.yangtai, name: 阳台灯, area: yangtai, state: "off"}
  - {id: light.cheku, name: 车库灯, area: cheku, state: "off"}
  - {id: switch.reshuiqi, name: 热水器, area: weishengjian, state: "off"}
  - {id: switch.yinshuiji, name: 饮水机, area: canting, state: "on"}
  - {id: switch.gn_y2011_858f, device: gn_y2011_858f, area: ertong, state: "off"}
  - {id: lock.a100_78ab, device: a100_78ab, area: xuanguan, state: locked}
  - {id: lock.houmen, name: 后门锁, area: chufang, state: unlocked}
  - {id: cover.chekumen, name: 车库门, area: cheku, state: closed, attributes: {device_class: garage}}
  - id: cover.l_keting
    name: 客厅窗帘
    area: keting
    state: open
    attributes:
      device_class: curtain
      current_position: 100
      supported_features:
        - cover.CoverEntityFeature.OPEN
        - cover.CoverEntityFeature.CLOSE
        - cover.CoverEntityFeature.SET_POSITION
  - id: cover.m2_c478
    device: m2_c478
    area: zhuwo
    state: open
    attributes:
      device_class: curtain
      current_position: 100
      supported_features:
        - cover.CoverEntityFeature.OPEN
        - cover.CoverEntityFeature.CLOSE
        - cover.CoverEntityFeature.SET_POSITION
  - id: cover.l_ertong
    name: 儿童房窗帘
    area: ertong
    state: open
    attributes:
      device_class: curtain
      current_position: 100
      supported_features:
        - cover.CoverEntityFeature.OPEN
        - cover.CoverEntityFeature.CLOSE
        - cover.CoverEntityFeature.SET_POSITION
  - id: cover.l_shufang
    name: 书房百叶帘
    area: shufang
    state: closed
    attributes:
      device_class: blind
      current_position: 0
      supported_features:
        - cover.CoverEntityFeature.OPEN
        - cover.CoverEntityFeature.CLOSE
        - cover.CoverEntityFeature.SET_POSITION
  - id: climate.kfr_72lw_fbf4
    device: kfr_72lw_fbf4
    area: keting
    state: cool
    attributes:
      hvac_modes: ["off", cool, heat, dry, fan_only]
      current_temperature: 28
      target_temperature: 26
      supported_features: [climate.ClimateEntityFeature.TURN_ON, climate.ClimateEntityFeature.TURN_OFF]
  - id: climate.k_zhuwo
    name: 主卧空调
    area: zhuwo
    state: cool
    attributes:
      hvac_modes: ["off", cool, heat, dry, fan_only]
      current_temperature: 25
      target_temperature: 24
      supported_features: [climate.ClimateEntityFeature.TURN_ON, climate.ClimateEntityFeature.TURN_OFF]
  - id: climate.k_ertong
    name: 儿童房空调
    area: ertong
    state: cool
    attributes:
      hvac_modes: ["off", cool, heat, dry, fan_only]
      current_temperature: 27
      target_temperature: 27
      supported_features: [climate.ClimateEntityFeature.TURN_ON, climate.ClimateEntityFeature.TURN_OFF]
  - id: media_player.e7k_ef20
    device: e7k_ef20
    area: keting
    state: playing
    attributes:
      device_class: tv
      volume_level: 0.45
      supported_features:
        - media_player.MediaPlayerEntityFeature.PLAY
        - media_player.MediaPlayerEntityFeature.PAUSE
        - media_player.MediaPlayerEntityFeature.VOLUME_SET
        - media_player.MediaPlayerEntityFeature.VOLUME_STEP
        - media_player.MediaPlayerEntityFeature.VOLUME_MUTE
        - media_player.MediaPlayerEntityFeature.TURN_ON
        - media_player.MediaPlayerEntityFeature.TURN_OFF
  - id: media_player.yinxiang
    name: 书房音箱
    area: shufang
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
  - id: vacuum.g20_4bed
    device: g20_4bed
    area: keting
    state: docked
    attributes:
      supported_features:
        - vacuum.VacuumEntityFeature.START
        - vacuum.VacuumEntityFeature.PAUSE
        - vacuum.VacuumEntityFeature.STOP
        - vacuum.VacuumEntityFeature.RETURN_HOME
        - vacuum.VacuumEntityFeature.STATE
  - id: fan.fengshan
    name: 餐厅风扇
    area: canting
    state: "off"
    attributes: {supported_features: [fan.FanEntityFeature.SET_SPEED]}
  - id: sensor.shiwai
    name: 室外温度
    area: yangtai
    state: 32.5
    attributes: {device_class: temperature, unit_of_measurement: "°C"}
  - id: sensor.shidu
    name: 主卧湿度
    area: zhuwo
    state: 67
    attributes: {device_class: humidity, unit_of_measurement: "%"}
  - id: sensor.pm25
    name: 客厅 PM2.5
    area: keting
    state: 18
    attributes: {device_class: pm25, unit_of_measurement: μg/m³}
  - {id: binary_sensor.c_chufang, name: 厨房窗户, area: chufang, state: "off", attributes: {device_class: window}}
  - {id: binary_sensor.c_zhuwo, name: 主卧窗户, area: zhuwo, state: "off", attributes: {device_class: window}}
  - {id: binary_sensor.c_shufang, name: 书房窗户, area: shufang, state: "on", attributes: {device_class: window}}
  - {id: person.nainai, name: 奶奶, state: home}
  - {id: person.baba, name: 爸爸, state: not_home}
  - id: todo.gouwu
    name: 购物清单
    attributes:
      todo_items: [酱油, 豆腐, 洗衣液]
      supported_features:
        - todo.TodoListEntityFeature.CREATE_TODO_ITEM
        - todo.TodoListEntityFeature.UPDATE_TODO_ITEM
        - todo.TodoListEntityFeature.DELETE_TODO_ITEM
  - id: todo.daiban
    name: 待办事项
    attributes:
      todo_items: [交电费, 取快递]
      supported_features:
        - todo.TodoListEntityFeature.CREATE_TODO_ITEM
        - todo.TodoListEntityFeature.UPDATE_TODO_ITEM
        - todo.TodoListEntityFeature.DELETE_TODO_ITEM
  - id: scene.guanying
    name: 观影模式
    members: {light.diaodeng: {state: "off"}, cover.l_keting: {state: closed}}
