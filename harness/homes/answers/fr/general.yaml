# Model-labelled. The time, dates, arithmetic, conversions and spelling. It is Thursday 3 December, 08:15.
tests:
  - turns: ["T'as l'heure, s'il te plaît ?"]
    context_device: cuisine_satellite
    setup: {switch.fer: {state: unavailable}}
    expect_response:
      ["8:15", "08:15", "8 h 15", "08 h 15", "8h15", "08h15", "8 heures 15", huit heures et quart,
       huit heures quinze, "8 heures et quart"]
    reject_response: ["7:15", "07:15", "7 h 15"]
  - turns: ["Ça fait combien, trente pour cent de deux cent quarante ?"]
    context_device: cuisine_satellite
    setup: {switch.fer: {state: unavailable}}
    expect_response: ["72", soixante-douze, septante-deux]
  - turns: ["Douze onces, ça donne quoi en grammes ?"]
    context_device: cuisine_satellite
    setup: {switch.fer: {state: unavailable}}
    expect_response: ["340", "340,2", "340.2", "340,19*", "340.19*", trois cent quarante]
