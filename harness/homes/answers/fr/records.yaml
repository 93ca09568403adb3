# Model-labelled. History, forecasts and calendars. It is Thursday 3 December, 08:15.
tests:
  - turns: ["Le garage, il a été ouvert à quelle heure ce matin ?"]
    context_device: cuisine_satellite
    setup: {switch.fer: {state: unavailable}}
    expect_response:
      ["7:41", "07:41", "7 h 41", "07 h 41", "7h41", "07h41", "7 heures 41", sept heures quarante et une,
       "34 minutes"]
    reject_response: ["18:30", "18 h 30", "18h30"]
  - turns: ["Ils annoncent quoi comme temps pour demain ?"]
    context_device: cuisine_satellite
    setup: {switch.fer: {state: unavailable}}
    expect_response: ["neig*"]
    reject_response: [pas de neige, ensoleillé, brouillard]
  - turns: ["On a quelque chose de prévu aujourd'hui ?"]
    context_device: cuisine_satellite
    setup: {switch.fer: {state: unavailable}}
    expect_response: [bois]
    reject_response: [pédiatre, marché, rien de prévu]
