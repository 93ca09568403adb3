# Model-labelled, and set aside for measuring: never train or tune on it.
# On and off.
tests:
  - turns: [玄関の電気つけて]
    context_device: living_satellite
    expect_changes:
      light.genkan: {state: 'on'}
  - turns: [えーっと、洗面所の電気、消しといて]
    context_device: bedroom_satellite
    expect_changes:
      light.senmen: {state: 'off'}
  - turns: [お風呂の換気扇回してくれる？]
    context_device: living_satellite
    expect_changes:
      fan.vent: {state: 'on'}
  - turns: [除湿機オン]
    context_device: living_satellite
    expect_changes:
      switch.dehumidifier: {state: 'on'}
  - turns: [悪いけど、ポットの電源切ってもらえる？]
    context_device: bedroom_satellite
    expect_changes:
      switch.pot: {state: 'off'}
  - turns: [扇風機止めて]
    context_device: living_satellite
    expect_changes:
      fan.living_fan: {state: 'off'}
