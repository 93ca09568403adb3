# Model-labelled, and set aside for measuring: never train or tune on it.
# Groups and places.
tests:
  - turns: [2階の電気、全部消して]
    context_device: living_satellite
    expect_changes:
      light.bedroom: {state: 'off'}
      light.kids: {state: 'off'}
      light.desk: {state: 'off'}
  - turns: [リビングの明かりは全部オフでお願い]
    context_device: bedroom_satellite
    expect_changes:
      light.living_ceiling: {state: 'off'}
      light.floor_lamp: {state: 'off'}
      light.indirect: {state: 'off'}
