# Model-labelled, and set aside for measuring: never train or tune on it.
# Sentences that must change nothing.
tests:
  - turns: [昨日エアコンつけっぱなしで寝ちゃってさ、喉が痛いんだよね]
    context_device: living_satellite
    expect_changes: {}
  - turns: [水槽のポンプは絶対止めないでね]
    context_device: living_satellite
    expect_changes: {}
  - turns: [床暖房つけて]
    context_device: living_satellite
    expect_changes: {}
  - turns: [梅雨ってなんで梅っていう字を使うの？]
    context_device: bedroom_satellite
    expect_changes: {}
