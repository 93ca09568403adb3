# Model-labelled. What a correction must leave as it was. It is Thursday 15 October, 20:00.
# Set aside: do not read these cases to improve the agent.
tests:
  - corrections: [{words: ランプ, meant: light.dokusho_lamp}]
    turns: [フロアランプを点灯して]
    context_device: shinshitsu_satellite
    expect_changes: {light.floor_lamp: {state: 'on'}}
  - corrections: [{words: ランプ, meant: light.dokusho_lamp}]
    turns: [買い物リストにトランプを追加]
    context_device: living_satellite
    expect_items: {todo.kaimono: [低脂肪牛乳, 絹ごし豆腐, 食器用洗剤, 長ねぎ, 単三電池, トランプ]}
  - corrections: [{words: ポチ, meant: fan.circulator}]
    turns: [ポチ袋を買い物リストに入れといて]
    context_device: living_satellite
    expect_items: {todo.kaimono: [低脂肪牛乳, 絹ごし豆腐, 食器用洗剤, 長ねぎ, 単三電池, ポチ袋]}
  - corrections: [{words: ポチ, meant: fan.circulator}]
    turns:
      - say: 明日の朝8時に、実家のポチの散歩に行くってリマインドして
        expect_schedules: [{due: '2026-10-16 08:00', phrase: [ポチ]}]
      - clock: 2026-10-16 08:00
    context_device: living_satellite
    expect_announcements: [{satellite: living_satellite, phrase: [ポチ]}]
    expect_changes: {}
  - corrections: [{words: 基地, meant: shosai}]
    turns: [キッチンの電気切って]
    context_device: living_satellite
    expect_changes: {light.kitchen: {state: 'off'}}
  - corrections: [{words: 基地, meant: shosai}]
    turns:
      - say: 30分後に、基地の航空祭の申し込みをするようリマインドして
        expect_schedules: [{due: '2026-10-15 20:30', phrase: [基地]}]
      - clock: 2026-10-15 20:30
    context_device: living_satellite
    expect_announcements: [{satellite: living_satellite, phrase: [基地]}]
    expect_changes: {}
  - corrections: [{words: おこた, meant: switch.table_heater}]
    turns: [足元ヒーターのほうをオンにして]
    context_device: living_satellite
    expect_changes: {switch.ashimoto_heater: {state: 'on'}}
  - corrections: [{words: おこた, meant: switch.table_heater}]
    turns: [やることリストに「おこたの布団を干す」を追加して]
    context_device: shosai_satellite
    expect_items: {todo.yarukoto: [歯医者を予約する, 回覧板を回す, クリーニングを受け取る, 町内会費を払う, おこたの布団を干す]}
