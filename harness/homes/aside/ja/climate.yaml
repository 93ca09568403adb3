# Model-labelled, and set aside for measuring: never train or tune on it.
# Heating and cooling.
tests:
  - turns: [エアコン25度にして]
    context_device: living_satellite
    expect_changes:
      climate.living_ac:
        attributes: {temperature: 25}
  - turns: [寝室のエアコン、冷房でつけておいて]
    context_device: living_satellite
    expect_changes:
      climate.bedroom_ac: {state: cool}
  - turns: [リビングのエアコンを除湿に切り替えて]
    context_device: living_satellite
    expect_changes:
      climate.living_ac: {state: dry}
  - turns: [書斎のクーラー、1度上げて]
    context_device: bedroom_satellite
    expect_changes:
      climate.study_ac:
        attributes: {temperature: 26}
