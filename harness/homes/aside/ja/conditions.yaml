# Model-labelled, and set aside for measuring: never train or tune on it.
# Conditions, checked now.
tests:
  - turns: [洗面所の湿度が70パーセント超えてたら除湿機つけて]
    context_device: living_satellite
    expect_changes:
      switch.dehumidifier: {state: 'on'}
