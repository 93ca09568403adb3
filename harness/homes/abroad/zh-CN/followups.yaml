# Model-labelled. Follow-ups.
tests:
  - turns:
      - {say: 落地灯开一下, expect_changes: {light.luodideng: {state: "on"}}}
      - 再亮点儿
    context_device: keting_satellite
    expect_changes: {light.luodideng: {state: "on", attributes: {brightness: {above: 128, below: 256}}}}
  - turns:
      - {say: 儿童房的窗帘帮忙拉上, expect_changes: {cover.l_ertong: {state: closed}}}
      - 主卧的也是
    context_device: keting_satellite
    expect_changes: {cover.l_ertong: {state: closed}, cover.m2_c478: {state: closed}}
  - turns:
      - "后门锁了没有啊？"
      - 那赶紧锁上
    context_device: keting_satellite
    expect_changes: {lock.houmen: {state: locked}}
