# Model-labelled. Lists, timers, and what was remembered.
tests:
  - turns: ["Il reste quoi à acheter sur la liste de courses ?"]
    context_device: cuisine_satellite
    setup: {switch.fer: {state: unavailable}}
    expect_response: {all: [[poireaux], [comté], [lessive]]}
    reject_response: [farine, vide]
  - turns: ["J'ai un minuteur en route, là ?"]
    context_device: cuisine_satellite
    setup: {switch.fer: {state: unavailable}}
    expect_response: [non, "aucun*", pas]
    reject_response: [oui, il reste]
  - turns:
      - {say: "Retiens que le code du portillon, c'est 7392", expect_memory: [{phrase: [7392]}]}
      - {say: "C'était quoi déjà, le code du portillon ?", new_conversation: true}
    context_device: cuisine_satellite
    setup: {switch.fer: {state: unavailable}}
    expect_response: ["7392", "7 392", "7 3 9 2", "7-3-9-2", sept mille trois cent quatre-vingt-douze]
