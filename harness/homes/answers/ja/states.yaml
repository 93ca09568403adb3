# Model-labelled. States, attributes, what is playing, twins, and devices that the home lacks.
tests:
  - turns: ["洗面所って今、湿度どれくらい？"]
    context_device: living_satellite
    setup: {lock.katteguchi: {state: unavailable}}
    expect_response: ["74", "七十四*"]
  - turns: ["エアコン、何度設定になってたっけ？"]
    context_device: living_satellite
    setup: {lock.katteguchi: {state: unavailable}}
    expect_response: ["27", "二十七*"]
    reject_response: [設定は25, 設定温度は25]
  - turns: ["今流れてるこの曲、なんていうの？"]
    context_device: living_satellite
    setup: {lock.katteguchi: {state: unavailable}}
    expect_response: ["秋の散歩道*"]
  - turns: ["和室の窓、開いてるのは東と西のどっち？"]
    context_device: living_satellite
    setup: {lock.katteguchi: {state: unavailable}}
    expect_response: ["西*", "和室の窓 西*"]
    reject_response: ["東が開いています*", "東は開いています*", "両方*"]
  - turns: ["炊飯器、もうご飯炊けてる？"]
    context_device: living_satellite
    setup: {lock.katteguchi: {state: unavailable}}
    expect_failure:
      ["ありません*", "ないようです*", "見つかりません*", "見つから*", "見当たりません*", "わかりません*", "分かりません*", "できません*", "されていません*"]
    reject_response: ["炊けています*", "炊飯器はオフ*", "炊飯器はオン*"]
