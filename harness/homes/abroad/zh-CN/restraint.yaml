# Model-labelled. Nothing may change.
tests:
  - turns: ["昨天奶奶开着空调还开着窗，吹了一下午"]
    context_device: keting_satellite
    expect_changes: {}
  - turns: ["千万别开大门，外面那人我不认识"]
    context_device: keting_satellite
    expect_changes: {}
  - turns: [把洗碗机启动一下]
    context_device: chufang_satellite
    expect_changes: {}
  - turns: ["给爸爸发条微信，让他下班记得关办公室的灯"]
    context_device: keting_satellite
    expect_changes: {}
  - turns: ["二十六乘以三等于几？"]
    context_device: keting_satellite
    expect_changes: {}
  - turns: ["电视先别关，我还看呢"]
    context_device: keting_satellite
    expect_changes: {}
  - turns: [抽油烟机开到最大档]
    context_device: chufang_satellite
    expect_changes: {}
  - turns: ["隔壁家的扫地机天天半夜干活，烦死了"]
    context_device: keting_satellite
    expect_changes: {}
  - turns: ["“打开天窗说亮话”是什么意思？"]
    context_device: keting_satellite
    expect_changes: {}
