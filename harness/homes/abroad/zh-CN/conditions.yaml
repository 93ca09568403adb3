# Model-labelled. Conditions that are checked now.
tests:
  - turns: ["要是外面现在超过三十度，就把餐厅的电扇打开"]
    context_device: keting_satellite
    expect_changes: {fan.fengshan: {state: "on"}}
  - turns: ["看看窗户是不是全关好了，都关好了的话就把电蚊香打开"]
    context_device: keting_satellite
    expect_changes: {}
  - turns: ["现在只要有一扇窗户开着，就把客厅空调关了"]
    context_device: keting_satellite
    expect_changes: {climate.kfr_72lw_fbf4: {state: "off"}}
  - turns: ["爸爸要是已经在家了，就把热水器开开"]
    context_device: keting_satellite
    expect_changes: {}
