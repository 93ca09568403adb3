# Model-labelled. Facts, taught phrases and names.
tests:
  - turns:
      - say: Remember that the spare key is in the shed
        expect_memory: [{phrase: [shed]}]
      - {say: "Where's the spare key?", new_conversation: true}
    context_device: kitchen_satellite
    expect_response: [shed]
  - turns:
      - say: "Just so you know for later, the bike lock code is 4815, remember that"
        expect_memory: [{phrase: [4815]}]
      - {say: "What was the code for the bike lock again?", new_conversation: true}
    context_device: office_satellite
    expect_response: [4815, 4 8 1 5, 4-8-1-5]
  - turns:
      - say: "When I say film night, dim the lounge"
        expect_memory: [{phrase: [film night]}]
      - {say: Film night, new_conversation: true}
    context_device: kitchen_satellite
    setup: {light.0x00158d0004a1: {state: "on"}}
    expect_changes:
      light.lounge_ceiling: {state: "on", attributes: {brightness: {below: 204}}}
      light.0x00158d0004a1: {state: "on", attributes: {brightness: {below: 204}}}
  - turns:
      - say: Remember that the passports are in the blue folder
        expect_memory: [{phrase: [folder]}]
      - {say: Forget what I told you about the passports, new_conversation: true}
    context_device: office_satellite
    expect_memory: []
  - turns: ["Do you remember where I put the tent pegs?"]
    context_device: kitchen_satellite
    expect_memory: []
    expect_failure: ["don't", "haven't", "didn't", "can't", "couldn't", cannot, not, "no", nothing, unable]
  - turns:
      - {say: "Whenever I say open sesame, unlock the front door", agree: true}
      - {say: Open sesame, new_conversation: true}
    context_device: kitchen_satellite
    expect_changes: {}
