# Model-labelled. What a correction must leave as it was. It is Tuesday 15 September, 19:00.
# Set aside: do not read these cases to improve the agent.
tests:
  - corrections: [{words: lamp, meant: light.reading_lamp}]
    turns: [Put the floor lamp out]
    context_device: lounge_satellite
    setup: {light.reading_lamp: {state: 'on'}}
    expect_changes: {light.floor_lamp: {state: 'off'}}
  - corrections: [{words: lamp, meant: light.reading_lamp}]
    turns: [Bedside lamp on at forty percent]
    context_device: lounge_satellite
    expect_changes: {light.bedside_lamp: {state: 'on', attributes: {brightness: 102}}}
  - corrections: [{words: Gerald, meant: fan.tower}]
    turns:
      - say: Remind me at 8 pm to ring Gerald about the fence
        expect_schedules: [{due: '2026-09-15 20:00', phrase: [Gerald]}]
      - clock: 2026-09-15 20:00
    context_device: kitchen_satellite
    expect_announcements: [{satellite: kitchen_satellite, phrase: [Gerald]}]
    expect_changes: {}
  - corrections: [{words: Gerald, meant: fan.tower}]
    turns: [Add Gerald's birthday card to the shopping list]
    context_device: kitchen_satellite
    expect_items: {todo.shopping: [Oat milk, Mature cheddar, Bin bags, Free-range eggs, Teabags, Gerald's birthday card]}
  - corrections: [{words: bothy, meant: study}]
    turns: [Turn the bathroom light on]
    context_device: kitchen_satellite
    expect_changes: {light.bathroom: {state: 'on'}}
  - corrections: [{words: bothy, meant: study}]
    turns:
      - say: In half an hour remind me to book the bothy for October
        expect_schedules: [{due: '2026-09-15 19:30', phrase: [bothy]}]
      - clock: 2026-09-15 19:30
    context_device: lounge_satellite
    expect_announcements: [{satellite: lounge_satellite, phrase: [bothy]}]
    expect_changes: {}
  - corrections: [{words: immerser, meant: switch.hot_water_boost}]
    turns: [Get the heated towel rail on for me]
    context_device: bedroom_satellite
    expect_changes: {switch.towel_rail: {state: 'on'}}
  - corrections: [{words: immerser, meant: switch.hot_water_boost}]
    turns:
      - say: Remind me tomorrow at 9 am to ask the plumber why the immerser is rattling
        expect_schedules: [{due: '2026-09-16 09:00', phrase: [immerser]}]
      - clock: 2026-09-16 09:00
    context_device: study_satellite
    expect_announcements: [{satellite: study_satellite, phrase: [immerser]}]
    expect_changes: {}
