# Model-labelled. Groups and exceptions.
tests:
  - turns: ["二楼的灯全关了，小夜灯留着"]
    context_device: keting_satellite
    expect_changes: {light.zhuwo: {state: "off"}, light.weishengjian: {state: "off"}}
  - turns: ["要出门了，家里几台空调统统关掉"]
    context_device: keting_satellite
    expect_changes:
      climate.kfr_72lw_fbf4: {state: "off"}
      climate.k_zhuwo: {state: "off"}
      climate.k_ertong: {state: "off"}
  - turns: ["除了客厅的，别的屋窗帘都拉上"]
    context_device: keting_satellite
    expect_changes: {cover.m2_c478: {state: closed}, cover.l_ertong: {state: closed}}
