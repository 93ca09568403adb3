# Model-labelled. Orders for later, reminders, alarms and timers. It is Wednesday 12 August, 19:15.
tests:
  - turns:
      - {say: 过半个钟头把饮水机关了, expect_schedules: [{due: "2026-08-12 19:45"}]}
      - {clock: "2026-08-12 19:45"}
    context_device: keting_satellite
    expect_changes: {switch.yinshuiji: {state: "off"}}
  - turns:
      - {say: 今晚九点一刻帮我开一下热水器, expect_schedules: [{due: "2026-08-12 21:15"}]}
      - {clock: "2026-08-12 21:15"}
    context_device: keting_satellite
    expect_changes: {switch.reshuiqi: {state: "on"}}
  - turns:
      - {say: 晚上八点半提醒我给奶奶量血压, expect_schedules: [{due: "2026-08-12 20:30"}]}
      - {clock: "2026-08-12 20:30"}
    context_device: keting_satellite
    expect_announcements: [{satellite: keting_satellite}]
  - turns:
      - {say: 明儿早上六点四十叫我起床, expect_schedules: [{due: "2026-08-13 06:40"}]}
      - {clock: "2026-08-13 06:40"}
    context_device: zhuwo_satellite
    expect_announcements: [{satellite: zhuwo_satellite}]
  - turns: ["鱼上锅了，给我计个八分钟的时"]
    context_device: chufang_satellite
    expect_timers: [{device: chufang_satellite, minutes: 8}]
  - turns: ["那个倒计时不用了，取消吧"]
    context_device: chufang_satellite
    timers: [{device: chufang_satellite, minutes: 18}]
    expect_timers: []
