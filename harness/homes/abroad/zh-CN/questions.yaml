# Model-labelled. Questions.
tests:
  - turns: ["外头现在多少度啊？"]
    context_device: keting_satellite
    expect_response: ["32.5", "32,5", "三十二点五*", "三十二度半*"]
  - turns: ["主卧湿度有多大？"]
    context_device: keting_satellite
    expect_response: ["67", "六十七*"]
  - turns: ["哪扇窗户还开着呢？"]
    context_device: keting_satellite
    expect_response: ["书房*"]
    reject_response: ["厨房窗户开着*", "主卧窗户开着*"]
  - turns: ["购物清单上都有些啥？"]
    context_device: keting_satellite
    expect_response: {all: [["酱油*"], ["豆腐*"], ["洗衣液*"]]}
    reject_response: ["电费*"]
  - turns: ["客厅空调设的是几度来着？"]
    context_device: keting_satellite
    expect_response: ["26", "二十六*"]
  - turns: ["这会儿谁在家呢？"]
    context_device: keting_satellite
    expect_response: ["奶奶*"]
    reject_response: ["爸爸在家*"]
  - turns: ["客厅的PM2.5是多少？"]
    context_device: keting_satellite
    expect_response: ["18", "十八*"]
