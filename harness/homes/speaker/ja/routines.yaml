# Model-labelled. Routines.
# Set aside: do not read these cases to improve the agent.
tests:
  - turns:
      - say: 「本日閉店」って言ったら、玄関の鍵をかけて、キッチンの照明を消して、エアコンを18度にして
        agree: true
        expect_response: {all: [[玄関], [キッチン], [18]]}
      - {say: 本日閉店, new_conversation: true}
    context_device: living_satellite
    setup: {lock.genkan: {state: unlocked}}
    expect_changes:
      lock.genkan: {state: locked}
      light.kitchen: {state: "off"}
      climate.aircon: {attributes: {temperature: 18}}
  - turns:
      - say: 起きたよって言ったら寝室のブラインドを開けて今日の天気を教えるようにしてほしい
        agree: true
        expect_response: [ブラインド]
      - {say: 起きたよ, new_conversation: true}
    context_device: shinshitsu_satellite
    context_now: "2026-10-15 06:45+09:00"
    expect_changes: {cover.shinshitsu: {state: open}}
    expect_response: [23]
  - turns:
      - say: 「晩酌タイム」っていうルーティンを作って。フロアランプをつけて、リビングの照明を消すやつ
        agree: true
        expect_response: {all: [[フロアランプ], [リビングの照明]]}
      - say: 晩酌タイムに、テーブルヒーターをつけるのも足しといて
        new_conversation: true
        agree: true
        expect_response: [テーブルヒーター]
      - {say: 晩酌タイム, new_conversation: true}
    context_device: living_satellite
    expect_changes:
      light.floor_lamp: {state: "on"}
      light.living: {state: "off"}
      switch.table_heater: {state: "on"}
  - turns:
      - say: 私が「仕事おしまい」と言ったときは、書斎の照明を消して門灯をつけてね
        agree: true
        expect_response: {all: [[書斎], [門灯]]}
      - {say: 今日はまだ仕事おしまいにできないなあ, new_conversation: true}
    context_device: shosai_satellite
    expect_changes: {}
