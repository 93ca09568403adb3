# Model-labelled. Two targets in one sentence.
tests:
  - turns: [玄关和阳台的灯都给开开]
    context_device: keting_satellite
    expect_changes: {light.xuanguan: {state: "on"}, light.yangtai: {state: "on"}}
  - turns: ["热水器打开，顺便把后门锁上"]
    context_device: keting_satellite
    expect_changes: {switch.reshuiqi: {state: "on"}, lock.houmen: {state: locked}}
