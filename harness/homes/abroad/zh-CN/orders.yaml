# Model-labelled. Orders to one device or scene.
tests:
  - turns: ["厕所的灯又没人关，帮我关一下呗"]
    context_device: keting_satellite
    expect_changes: {light.weishengjian: {state: "off"}}
  - turns: ["这屋黑咕隆咚的，啥也看不见"]
    context_device: shufang_satellite
    expect_changes: {light.desk_lamp_pro_7364: {state: "on"}}
  - turns: ["吊灯太晃眼了，调到百分之三十吧"]
    context_device: keting_satellite
    expect_changes: {light.diaodeng: {attributes: {brightness: {above: 74, below: 78}}}}
  - turns: ["有点儿冷，空调往上调两度"]
    context_device: zhuwo_satellite
    expect_changes: {climate.k_zhuwo: {attributes: {temperature: 26}}}
  - turns: [灯带给我换个蓝色的]
    context_device: keting_satellite
    ignore_changes: {light.lightstrip_1s_8474: [hs_color, xy_color]}
    expect_changes: {light.lightstrip_1s_8474: {attributes: {rgb_color: [0, 0, 255]}}}
  - turns: ["屋里潮得很，客厅空调改成除湿吧"]
    context_device: keting_satellite
    expect_changes: {climate.kfr_72lw_fbf4: {state: dry}}
  - turns: ["别扫了，让扫地机回去充电吧"]
    context_device: keting_satellite
    setup: {vacuum.g20_4bed: {state: cleaning}}
    expect_changes: {vacuum.g20_4bed: {state: returning}}
  - turns: ["电视吵死了，小点儿声"]
    context_device: keting_satellite
    expect_changes: {media_player.e7k_ef20: {attributes: {volume_level: {above: 0, below: 0.45}}}}
  - turns: ["麻烦把车库门打开，我要挪车"]
    context_device: keting_satellite
    expect_changes: {cover.chekumen: {state: open}}
  - turns: [来个观影模式]
    context_device: keting_satellite
    ignore_changes: {scene.guanying: null}
    expect_changes: {light.diaodeng: {state: "off"}, cover.l_keting: {state: closed}}
