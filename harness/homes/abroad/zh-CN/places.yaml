# Model-labelled. The caller's room against a place that was said.
tests:
  - turns: [窗帘拉一半就行]
    context_device: zhuwo_satellite
    expect_changes: {cover.m2_c478: {attributes: {current_position: 50}}}
  - turns: [孩子那屋的空调调到二十五度]
    context_device: zhuwo_satellite
    expect_changes: {climate.k_ertong: {attributes: {temperature: 25}}}
  - turns: ["饭吃完了，饭厅的灯可以关了"]
    context_device: chufang_satellite
    expect_changes: {light.mx420_6adc: {state: "off"}}
