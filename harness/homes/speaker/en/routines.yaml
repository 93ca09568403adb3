# Model-labelled. Routines.
# Set aside: do not read these cases to improve the agent.
tests:
  - turns:
      - say: "When I say that's me off to bed, lock both doors, switch the downstairs lights off and put the heating down to 16"
        agree: true
        expect_response: {all: [[front door], [back door], [16, sixteen]]}
      - {say: "That's me off to bed", new_conversation: true}
    context_device: lounge_satellite
    setup: {lock.front_door: {state: unlocked}, lock.back_door: {state: unlocked}}
    expect_changes:
      lock.front_door: {state: locked}
      lock.back_door: {state: locked}
      light.kitchen: {state: "off"}
      light.floor_lamp: {state: "off"}
      climate.thermostat: {attributes: {temperature: 16}}
  - turns:
      - say: "Make me a routine called rise and shine that opens the bedroom blind and gives me the forecast"
        agree: true
        expect_response: [bedroom blind]
      - {say: Rise and shine, new_conversation: true}
    context_device: bedroom_satellite
    context_now: "2026-09-15 07:30+01:00"
    expect_changes: {cover.bedroom: {state: open}}
    expect_response: [14, fourteen]
  - turns:
      - say: "If I say book time, I want the reading lamp on and the floor lamp off"
        agree: true
        expect_response: {all: [[reading lamp], [floor lamp]]}
      - say: Have book time shut the lounge blind as well
        new_conversation: true
        agree: true
        expect_response: [lounge blind]
      - {say: Book time, new_conversation: true}
    context_device: lounge_satellite
    expect_changes:
      light.reading_lamp: {state: "on"}
      light.floor_lamp: {state: "off"}
      cover.lounge: {state: closed}
  - turns:
      - say: "Any time I say clocking off, turn off the study light, turn on the towel rail and start the coffee machine"
        agree: true
        expect_response: {all: [[study], [towel rail], [coffee machine]]}
      - say: Drop the coffee machine from my clocking off routine
        new_conversation: true
        agree: true
        expect_changes: {}
      - {say: Clocking off, new_conversation: true}
    context_device: study_satellite
    expect_changes: {light.study: {state: "off"}, switch.towel_rail: {state: "on"}}
