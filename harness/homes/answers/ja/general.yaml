# Model-labelled. The time, dates, arithmetic, conversions and spelling. It is Wednesday 7 October, 21:10.
tests:
  - turns: ["今日って何曜日だっけ？"]
    context_device: living_satellite
    setup: {lock.katteguchi: {state: unavailable}}
    expect_response: ["水曜*"]
    reject_response: ["火曜*", "木曜*"]
  - turns: ["千二百八十かける三はいくつ？"]
    context_device: living_satellite
    setup: {lock.katteguchi: {state: unavailable}}
    expect_response: ["3840", "3,840", "3 840", "三千八百四十*"]
  - turns: ["5フィートって何センチ？"]
    context_device: living_satellite
    setup: {lock.katteguchi: {state: unavailable}}
    expect_response: ["152.4", "152,4", "152", "百五十二*"]
