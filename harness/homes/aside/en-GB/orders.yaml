# Model-labelled, and set aside for measuring: never train or tune on it.
# On and off.
tests:
  - turns: ['Stick the kettle on, would you']
    context_device: lounge_satellite
    expect_changes:
      switch.kettle: {state: 'on'}
  - turns: [Big light off please]
    context_device: lounge_satellite
    expect_changes:
      light.sitting_room_ceiling_light: {state: 'off'}
  - turns: [Can you pop the landing light on]
    context_device: kitchen_satellite
    expect_changes:
      light.landing_light: {state: 'on'}
  - turns: ['Erm, switch the, the immersion off']
    context_device: lounge_satellite
    expect_changes:
      switch.immersion_heater: {state: 'off'}
  - turns: [Let's have the fairy lights on]
    context_device: kitchen_satellite
    expect_changes:
      light.fairy_lights: {state: 'on'}
  - turns: ['Would you mind putting my electric blanket on?']
    context_device: lounge_satellite
    expect_changes:
      switch.electric_blanket: {state: 'on'}
  - turns: ['Someone''s left the loft light on again, turn it off']
    context_device: kitchen_satellite
    expect_changes:
      light.loft_light: {state: 'off'}
  - turns: [extractor on in the bathroom]
    context_device: kitchen_satellite
    expect_changes:
      fan.extractor_fan: {state: 'on'}
  - turns: ['You can turn the airer off now, ta']
    context_device: kitchen_satellite
    expect_changes:
      switch.heated_airer: {state: 'off'}
