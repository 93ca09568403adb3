# Model-labelled. Which, how many, any, all, and comparisons.
tests:
  - turns: ["2階で電気がついてるのはどこ？"]
    context_device: living_satellite
    setup: {lock.katteguchi: {state: unavailable}}
    expect_response: ["書斎*"]
    reject_response: ["キッチン*", "玄関灯*", "洗面所*"]
  - turns: ["1階の電気、いくつついてる？"]
    context_device: living_satellite
    setup: {lock.katteguchi: {state: unavailable}}
    expect_response: ["4", "四つ*", "四個*", "四台*", "よっつ*"]
  - turns: [家の中でいちばん暑い部屋ってどこかな]
    context_device: living_satellite
    setup: {lock.katteguchi: {state: unavailable}}
    expect_response: ["書斎*"]
    reject_response: ["和室がいちばん*", "和室が一番*", "寝室が一番*"]
