# Model-labelled. Household words, after a correction. It is Thursday 15 October, 20:00.
# Set aside: do not read these cases to improve the agent.
tests:
  - corrections: [{words: ランプ, meant: light.dokusho_lamp}]
    turns: [ランプつけといて]
    context_device: living_satellite
    expect_changes: {light.dokusho_lamp: {state: 'on'}}
  - corrections: [{words: ランプ, meant: light.dokusho_lamp}]
    turns: [ちょっとまぶしいから、ランプを20パーセントに]
    context_device: shosai_satellite
    setup: {light.dokusho_lamp: {state: 'on'}}
    expect_changes: {light.dokusho_lamp: {attributes: {brightness: 51}}}
  - corrections: [{words: ランプ, meant: light.dokusho_lamp}]
    turns: [ランプの明るさって今どれくらい？]
    context_device: living_satellite
    setup: {light.dokusho_lamp: &id001 {state: 'on'}, light.floor_lamp: *id001}
    expect_response: [60]
    reject_response: [50]
    expect_changes: {}
  - corrections: [{words: ランプ, meant: light.dokusho_lamp}]
    turns:
      - say: 夜11時になったらランプは消してね
        expect_schedules: [{due: '2026-10-15 23:00'}]
      - clock: 2026-10-15 23:00
    context_device: living_satellite
    setup: {light.dokusho_lamp: {state: 'on'}}
    expect_changes: {light.dokusho_lamp: {state: 'off'}}
  - corrections: [{words: ポチ, meant: fan.circulator}]
    turns: [空気こもってるからポチ回して]
    context_device: shinshitsu_satellite
    expect_changes: {fan.circulator: {state: 'on'}}
  - corrections: [{words: ポチ, meant: fan.circulator}]
    turns: [ポチの風量を50パーセントにしてくれる？]
    context_device: living_satellite
    expect_changes: {fan.circulator: {state: 'on', attributes: {percentage: 50}}}
  - corrections: [{words: ポチ, meant: fan.circulator}]
    turns: [ポチ、いま何パーセントで動いてる？]
    context_device: shosai_satellite
    setup: {fan.circulator: {state: 'on', attributes: {percentage: 75}}}
    expect_response: [75]
    expect_changes: {}
  - corrections: [{words: ポチ, meant: fan.circulator}]
    turns:
      - say: 1時間後にポチを止めて
        expect_schedules: [{due: '2026-10-15 21:00'}]
      - clock: 2026-10-15 21:00
    context_device: shinshitsu_satellite
    setup: {fan.circulator: {state: 'on'}}
    expect_changes: {fan.circulator: {state: 'off'}}
  - corrections: [{words: 基地, meant: shosai}]
    turns: [基地の電気、消し忘れたから消して]
    context_device: shinshitsu_satellite
    expect_changes: {light.shosai: {state: 'off'}}
  - corrections: [{words: 基地, meant: shosai}]
    turns: [基地の明かりを40パーセントまで落として]
    context_device: living_satellite
    expect_changes: {light.shosai: {attributes: {brightness: 102}}}
  - corrections: [{words: 基地, meant: shosai}]
    turns: [基地って今何度ある？]
    context_device: living_satellite
    expect_response: [19]
    expect_changes: {}
  - corrections: [{words: 基地, meant: shosai}]
    turns:
      - say: あしたの午前9時に基地の照明をオンにしてください
        expect_schedules: [{due: '2026-10-16 09:00'}]
      - clock: 2026-10-16 09:00
    context_device: shinshitsu_satellite
    setup: {light.shosai: {state: 'off'}}
    expect_changes: {light.shosai: {state: 'on'}}
  - corrections: [{words: おこた, meant: switch.table_heater}]
    turns: [足冷えるわ、おこたつけて]
    context_device: living_satellite
    expect_changes: {switch.table_heater: {state: 'on'}}
  - corrections: [{words: おこた, meant: switch.table_heater}]
    turns: [もう寝るし、おこた切っといて]
    context_device: shinshitsu_satellite
    setup: {switch.table_heater: {state: 'on'}}
    expect_changes: {switch.table_heater: {state: 'off'}}
  - corrections: [{words: おこた, meant: switch.table_heater}]
    turns:
      - say: 明日の朝6時半におこたのスイッチ入れてほしい
        expect_schedules: [{due: '2026-10-16 06:30'}]
      - clock: 2026-10-16 06:30
    context_device: shinshitsu_satellite
    expect_changes: {switch.table_heater: {state: 'on'}}
  - corrections: [{words: おこた, meant: switch.table_heater}]
    turns:
      - say: おこたを20分だけつけて
        expect_changes: {switch.table_heater: {state: 'on'}}
        expect_schedules: [{due: '2026-10-15 20:20'}]
      - clock: 2026-10-15 20:20
    context_device: living_satellite
    expect_changes: {}
