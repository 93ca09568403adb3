# Model-labelled. Household words, after a correction. It is Tuesday 15 September, 19:00.
# Set aside: do not read these cases to improve the agent.
tests:
  - corrections: [{words: lamp, meant: light.reading_lamp}]
    turns: ['Pop the lamp on, would you']
    context_device: lounge_satellite
    expect_changes: {light.reading_lamp: {state: 'on'}}
  - corrections: [{words: lamp, meant: light.reading_lamp}]
    turns: [Lamp down to twenty percent]
    context_device: bedroom_satellite
    setup: {light.reading_lamp: {state: 'on'}}
    expect_changes: {light.reading_lamp: {attributes: {brightness: 51}}}
  - corrections: [{words: lamp, meant: light.reading_lamp}]
    turns: ['How bright have we got the lamp just now?']
    context_device: lounge_satellite
    setup: {light.reading_lamp: {state: 'on'}}
    expect_response: [60, sixty]
    reject_response: [80, eighty]
    expect_changes: {}
  - corrections: [{words: lamp, meant: light.reading_lamp}]
    turns:
      - say: At half past ten tonight I want the lamp off
        expect_schedules: [{due: '2026-09-15 22:30'}]
      - clock: 2026-09-15 22:30
    context_device: lounge_satellite
    setup: {light.reading_lamp: {state: 'on'}}
    expect_changes: {light.reading_lamp: {state: 'off'}}
  - corrections: [{words: Gerald, meant: fan.tower}]
    turns: ['It''s roasting in here, get Gerald going']
    context_device: bedroom_satellite
    expect_changes: {fan.tower: {state: 'on'}}
  - corrections: [{words: Gerald, meant: fan.tower}]
    turns: [Set Gerald to 50 percent]
    context_device: study_satellite
    expect_changes: {fan.tower: {state: 'on', attributes: {percentage: 50}}}
  - corrections: [{words: Gerald, meant: fan.tower}]
    turns: ['What''s Gerald''s speed at the minute?']
    context_device: kitchen_satellite
    setup: {fan.tower: {state: 'on', attributes: {percentage: 75}}}
    expect_response: [75, seventy-five]
    expect_changes: {}
  - corrections: [{words: Gerald, meant: fan.tower}]
    turns:
      - say: Switch Gerald off in forty minutes
        expect_schedules: [{due: '2026-09-15 19:40'}]
      - clock: 2026-09-15 19:40
    context_device: bedroom_satellite
    setup: {fan.tower: {state: 'on'}}
    expect_changes: {fan.tower: {state: 'off'}}
  - corrections: [{words: bothy, meant: study}]
    turns: [Lights off in the bothy]
    context_device: kitchen_satellite
    expect_changes: {light.study: {state: 'off'}}
  - corrections: [{words: bothy, meant: study}]
    turns: [Can you dim the bothy light to 40 percent]
    context_device: lounge_satellite
    expect_changes: {light.study: {attributes: {brightness: 102}}}
  - corrections: [{words: bothy, meant: study}]
    turns: ['How warm is it up in the bothy?']
    context_device: kitchen_satellite
    expect_response: [23, twenty-three]
    expect_changes: {}
  - corrections: [{words: bothy, meant: study}]
    turns:
      - say: Tomorrow at 8 am put the light on in the bothy
        expect_schedules: [{due: '2026-09-16 08:00'}]
      - clock: 2026-09-16 08:00
    context_device: bedroom_satellite
    setup: {light.study: {state: 'off'}}
    expect_changes: {light.study: {state: 'on'}}
  - corrections: [{words: immerser, meant: switch.hot_water_boost}]
    turns: ['Stick the immerser on, I''m wanting a bath']
    context_device: bedroom_satellite
    expect_changes: {switch.hot_water_boost: {state: 'on'}}
  - corrections: [{words: immerser, meant: switch.hot_water_boost}]
    turns: ['Someone''s left the immerser running, turn it off']
    context_device: kitchen_satellite
    setup: {switch.hot_water_boost: {state: 'on'}}
    expect_changes: {switch.hot_water_boost: {state: 'off'}}
  - corrections: [{words: immerser, meant: switch.hot_water_boost}]
    turns:
      - say: I need the immerser to come on at quarter past six tomorrow morning
        expect_schedules: [{due: '2026-09-16 06:15'}]
      - clock: 2026-09-16 06:15
    context_device: bedroom_satellite
    expect_changes: {switch.hot_water_boost: {state: 'on'}}
  - corrections: [{words: immerser, meant: switch.hot_water_boost}]
    turns:
      - say: Immerser on for 45 minutes
        expect_changes: {switch.hot_water_boost: {state: 'on'}}
        expect_schedules: [{due: '2026-09-15 19:45'}]
      - clock: 2026-09-15 19:45
    context_device: kitchen_satellite
    expect_changes: {}
