# Model-labelled. Summaries, people, batteries, and what is unavailable.
tests:
  - turns: ["もう寝るけど、戸締まりは大丈夫？"]
    context_device: shinshitsu_satellite
    setup: {lock.katteguchi: {state: unavailable}}
    expect_response: {all: [["和室*"], ["勝手口*"]]}
    reject_response: ["勝手口の鍵は施錠されています*", "勝手口の鍵はかかっています*", "すべて閉まっています*", "すべて施錠されています*"]
  - turns: ["今うちに誰がいる？"]
    context_device: living_satellite
    setup: {lock.katteguchi: {state: unavailable}}
    expect_response: {all: [["お母さん*"], ["おばあちゃん*"]]}
    reject_response: ["お父さんは在宅*", "お父さんが家にいます*", "お父さんは家にいます*", "誰もいません*"]
  - turns: ["電池が切れそうなやつ、ある？"]
    context_device: living_satellite
    setup: {lock.katteguchi: {state: unavailable}}
    expect_response: ["インターホン*"]
    reject_response: ["すべて十分*"]
  - turns: ["つながらなくなってる機器はある？"]
    context_device: living_satellite
    setup: {lock.katteguchi: {state: unavailable}}
    expect_response: ["勝手口*"]
    reject_response: ["加湿器*", "エアコン*"]
