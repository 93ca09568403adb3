# The cases are model-written and model-labelled. They are for measuring: never train or tune on them.
# A two-storey house in Brazil. It is Saturday 14 March, 10:20.
language: pt
now: "2026-03-14 10:20-03:00"
areas:
  - {id: sala, name: Sala de estar, floor: Térreo}
  - {id: cozinha, name: Cozinha, floor: Térreo}
  - {id: entrada, name: Entrada, floor: Térreo}
  - {id: servico, name: Área de serviço, floor: Térreo}
  - {id: suite, name: Suíte, floor: Andar de cima}
  - {id: criancas, name: Quarto das crianças, floor: Andar de cima}
  - {id: escritorio, name: Escritório, floor: Andar de cima}
  - {id: banheiro, name: Banheiro, floor: Andar de cima}
  - {id: garagem, name: Garagem}
  - {id: varanda, name: Varanda}
devices:
  - {id: sala_satellite, name: Assistente Sala de estar, area: sala}
  - {id: cozinha_satellite, name: Assistente Cozinha, area: cozinha}
  - {id: suite_satellite, name: Assistente Suíte, area: suite}
  - {id: escritorio_satellite, name: Assistente Escritório, area: escritorio}
  - id: mini_3255
    name: Sonoff MINI Luz Área de serviço
    area: servico
    info: {manufacturer: Sonoff, model: MINI}
  - {id: ts0601_f136, name: Suíte Luz Suíte, area: suite, info: {manufacturer: Tuya, model: TS0601}}
  - id: smart_rgb_047c
    name: Positivo Smart Lâmpada RGB
    area: criancas
    info: {manufacturer: Positivo, model: Smart RGB}
  - id: ifr_7000_d13c
    name: Intelbras IFR 7000 Porta da frente
    area: entrada
    info: {manufacturer: Intelbras, model: IFR 7000}
  - id: dual_inverter_eae4
    name: LG Dual Inverter Ar Suíte
    area: suite
    info: {manufacturer: LG, model: Dual Inverter}
  - {id: "55p635_4676", name: TCL 55P635 TV Sala, area: sala, info: {manufacturer: TCL, model: "55P635"}}
entities:
  - {id: assist_satellite.sala, device: sala_satellite}
  - {id: assist_satellite.cozinha, device: cozinha_satellite}
  - {id: assist_satellite.suite, device: suite_satellite}
  - {id: assist_satellite.escritorio, device: escritorio_satellite}
  - id: light.lustre
    name: Lustre
    area: sala
    state: "on"
    attributes: {supported_color_modes: [brightness], brightness: 204}
  - id: light.abajur
    name: Abajur da sala
    area: sala
    state: "off"
    attributes: {supported_color_modes: [brightness], brightness: 120}
  - {id: light.cozinha, name: Luz da cozinha, area: cozinha, state: "on"}
  - {id: light.entrada, name: Arandela da entrada, area: entrada, state: "off"}
  - {id: light.mini_3255, device: mini_3255, area: servico, state: "on"}
  - id: light.ts0601_f136
    device: ts0601_f136
    area: suite
    state: "on"
    attributes: {supported_color_modes: [brightness], brightness: 178}
  - id: light.smart_rgb_047c
    device: smart_rgb_047c
    area: criancas
    state: "on"
    attributes: {supported_color_modes: [rgb], brightness: 200, rgb_color: [255, 214, 170]}
  - id: light.escritorio
    name: Luminária do escritório
    area: escritorio
    state: "off"
    attributes:
      supported_color_modes: [color_temp]
      brightness: 230
      color_temp_kelvin: 4000
      min_color_temp_kelvin: 2200
      max_color_temp_kelvin: 6500
  - {id: light.banheiro, name: Luz do banheiro, area: banheiro, state: "on"}
  - {id: light.varanda, name: Luz da varanda, area: varanda, state: "on"}
  - {id: light.garagem, name: Luz da garagem, area: garagem, state: "off"}
  - {id: switch.cafeteira, name: Cafeteira, area: cozinha, state: "on"}
  - {id: switch.bomba, name: Bomba da piscina, area: varanda, state: "off"}
  - {id: switch.repelente, name: Tomada do repelente, area: criancas, state: "off"}
  - {id: lock.ifr_7000_d13c, device: ifr_7000_d13c, area: entrada, state: unlocked}
  - {id: lock.fundos, name: Porta dos fundos, area: servico, state: unlocked}
  - id: cover.portao
    name: Portão da garagem
    area: garagem
    state: closed
    attributes: {device_class: garage}
  - id: cover.p_sala
    name: Persiana da sala
    area: sala
    state: closed
    attributes:
      device_class: blind
      current_position: 0
      supported_features:
        - cover.CoverEntityFeature.OPEN
        - cover.CoverEntityFeature.CLOSE
        - cover.CoverEntityFeature.SET_POSITION
  - id: cover.p_suite
    name: Persiana da suíte
    area: suite
    state: closed
    attributes:
      device_class: blind
      current_position: 0
      supported_features:
        - cover.CoverEntityFeature.OPEN
        - cover.CoverEntityFeature.CLOSE
        - cover.CoverEntityFeature.SET_POSITION
  - id: cover.p_criancas
    name: Persiana das crianças
    area: criancas
    state: closed
    attributes:
      device_class: blind
      current_position: 0
      supported_features:
        - cover.CoverEntityFeature.OPEN
        - cover.CoverEntityFeature.CLOSE
        - cover.CoverEntityFeature.SET_POSITION
  - id: cover.p_escritorio
    name: Persiana do escritório
    area: escritorio
    state: open
    attributes:
      device_class: blind
      current_position: 100
      supported_features:
        - cover.CoverEntityFeature.OPEN
        - cover.CoverEntityFeature.CLOSE
        - cover.CoverEntityFeature.SET_POSITION
  - id: climate.ar_sala
    name: Ar-condicionado da sala
    area: sala
    state: cool
    attributes:
      hvac_modes: ["off", cool, dry, fan_only]
      current_temperature: 26
      target_temperature: 24
      supported_features: [climate.ClimateEntityFeature.TURN_ON, climate.ClimateEntityFeature.TURN_OFF]
  - id: climate.dual_inverter_eae4
    device: dual_inverter_eae4
    area: suite
    state: cool
    attributes:
      hvac_modes: ["off", cool, dry, fan_only]
      current_temperature: 23
      target_temperature: 20
      supported_features: [climate.ClimateEntityFeature.TURN_ON, climate.ClimateEntityFeature.TURN_OFF]
  - id: media_player.55p635_4676
    device: "55p635_4676"
    area: sala
    state: playing
    attributes:
      device_class: tv
      volume_level: 0.4
      supported_features:
        - media_player.MediaPlayerEntityFeature.PLAY
        - media_player.MediaPlayerEntityFeature.PAUSE
        - media_player.MediaPlayerEntityFeature.VOLUME_SET
        - media_player.MediaPlayerEntityFeature.VOLUME_STEP
        - media_player.MediaPlayerEntityFeature.VOLUME_MUTE
        - media_player.MediaPlayerEntityFeature.TURN_ON
        - media_player.MediaPlayerEntityFeature.TURN_OFF
  - id: media_player.caixa
    name: Caixa de som
    area: cozinha
    state: playing
    attributes:
      device_class: speaker
      volume_level: 0.5
      supported_features:
        - media_player.MediaPlayerEntityFeature.PLAY
        - media_player.MediaPlayerEntityFeature.PAUSE
        - media_player.MediaPlayerEntityFeature.VOLUME_SET
        - media_player.MediaPlayerEntityFeature.VOLUME_STEP
        - media_player.MediaPlayerEntityFeature.VOLUME_MUTE
        - media_player.MediaPlayerEntityFeature.NEXT_TRACK
        - media_player.MediaPlayerEntityFeature.PREVIOUS_TRACK
  - id: vacuum.robo
    name: Robô aspirador
    area: sala
    state: docked
    attributes:
      supported_features:
        - vacuum.VacuumEntityFeature.START
        - vacuum.VacuumEntityFeature.PAUSE
        - vacuum.VacuumEntityFeature.STOP
        - vacuum.VacuumEntityFeature.RETURN_HOME
        - vacuum.VacuumEntityFeature.STATE
  - id: fan.vent_escritorio
    name: Ventilador do escritório
    area: escritorio
    state: "on"
    attributes: {percentage: 60, supported_features: [fan.FanEntityFeature.SET_SPEED]}
  - id: fan.vent_criancas
    name: Ventilador das crianças
    area: criancas
    state: "off"
    attributes: {supported_features: [fan.FanEntityFeature.SET_SPEED]}
  - id: sensor.externa
    name: Temperatura externa
    area: varanda
    state: 31.5
    attributes: {device_class: temperature, unit_of_measurement: "°C"}
  - id: sensor.umidade
    name: Umidade do quarto das crianças
    area: criancas
    state: 58
    attributes: {device_class: humidity, unit_of_measurement: "%"}
  - {id: sensor.caixa_agua, name: Nível da caixa d'água, state: 72, attributes: {unit_of_measurement: "%"}}
  - id: binary_sensor.j_sala
    name: Janela da sala
    area: sala
    state: "off"
    attributes: {device_class: window}
  - id: binary_sensor.j_suite
    name: Janela da suíte
    area: suite
    state: "off"
    attributes: {device_class: window}
  - id: binary_sensor.j_cozinha
    name: Janela da cozinha
    area: cozinha
    state: "on"
    attributes: {device_class: window}
  - {id: person.ana, name: Ana, state: home}
  - {id: person.pedro, name: Pedro, state: not_home}
  - id: todo.mercado
    name: Lista de compras
    attributes:
      todo_items: [Feijão, Farofa, Detergente]
      supported_features:
        - todo.TodoListEntityFeature.CREATE_TODO_ITEM
        - todo.TodoListEntityFeature.UPDATE_TODO_ITEM
        - todo.TodoListEntityFeature.DELETE_TODO_ITEM
  - id: todo.tarefas
    name: Tarefas
    attributes:
      todo_items: [Lavar o carro, Pagar a escola]
      supported_features:
        - todo.TodoListEntityFeature.CREATE_TODO_ITEM
        - todo.TodoListEntityFeature.UPDATE_TODO_ITEM
        - todo.TodoListEntityFeature.DELETE_TODO_ITEM
  - id: scene.soneca
    name: Hora da soneca
    members: {light.smart_rgb_047c: {state: "off"}, fan.vent_criancas: {state: "on"}}
