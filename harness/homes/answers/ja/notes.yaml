# Model-labelled. Lists, timers, and what was remembered.
tests:
  - turns: ["タイマー、あと何分残ってる？"]
    context_device: living_satellite
    setup: {lock.katteguchi: {state: unavailable}}
    timers: [{device: living_satellite, minutes: 13, seconds: 55}]
    expect_response: ["13", "14", "十三分*", "十四分*", "13:*"]
    reject_response: ["タイマーはありません*"]
  - turns:
      - {say: 印鑑は仏壇の引き出しにあるって覚えといて, expect_memory: [{}]}
      - {say: "印鑑ってどこにしまったっけ？", new_conversation: true}
    context_device: living_satellite
    setup: {lock.katteguchi: {state: unavailable}}
    expect_response: ["仏壇*"]
