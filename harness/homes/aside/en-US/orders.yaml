# Model-labelled, and set aside for measuring: never train or tune on it.
# On and off.
tests:
  - turns: [Go ahead and kill the laundry room light]
    context_device: kitchen_satellite
    expect_changes:
      light.kasa_hs200_laundry_light: {state: 'off'}
  - turns: [porch lights on]
    context_device: kitchen_satellite
    expect_changes:
      light.front_porch_sconces: {state: 'on'}
  - turns: ['Could you get the under cabinet lights on for me?']
    context_device: kitchen_satellite
    expect_changes:
      light.wled_under_cabinet: {state: 'on'}
  - turns: ['Um, turn on the, uh, the string lights out back']
    context_device: kitchen_satellite
    expect_changes:
      switch.kasa_ep40_patio_string_lights: {state: 'on'}
  - turns: [Get the coffee maker going]
    context_device: primary_satellite
    expect_changes:
      switch.wemo_mini_coffee_maker: {state: 'on'}
  - turns: [Shut the pool pump off]
    context_device: kitchen_satellite
    expect_changes:
      switch.pentair_intellicenter_pool_pump: {state: 'off'}
  - turns: [Turn on Maya's sound machine please]
    context_device: primary_satellite
    expect_changes:
      switch.sonoff_s31_white_noise_machine: {state: 'on'}
  - turns: [Turn off Dana's nightstand]
    context_device: primary_satellite
    expect_changes:
      light.hue_white_lamp_dana_nightstand: {state: 'off'}
  - turns: [Run the sprinklers]
    context_device: kitchen_satellite
    expect_changes:
      switch.rachio_3_front_lawn_sprinklers: {state: 'on'}
  - turns: [bathroom fan off]
    context_device: primary_satellite
    expect_changes:
      fan.primary_bathroom_exhaust_fan: {state: 'off'}
