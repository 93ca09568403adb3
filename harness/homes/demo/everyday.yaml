# Model-labelled. Sentences that no template covers, a few of each kind.
tests:
  - sentences:
      - Unlock the front door when the guests get here
      - Open the garage door tomorrow morning
      - Turn on the hall light at eleven tonight
      - Switch off the coffee maker in twenty minutes
      - Open the driveway gate, no wait, forget it
      - So I told him, just unlock the front door and come in
      - My sister left the floor lamp on for a whole week
      - Whatever happens, the sprinkler must not come on
      - Unlock the kitchen
      - Play Queen
      - Set a pasta timer for 10 minutes
      - Set the thermostat to cool
      - Turn on the dishwasher
      - Turn off the attic lights
      - If the washer has finished, turn off the coffee maker
      - If the bedroom is warmer than 24 degrees, switch the fan on
    expect_changes: {}
  - sentences:
      - Turn off all the lights and leave the kitchen on
      - Lights out everywhere apart from the kitchen
    setup: {light.hall: {state: "on"}, light.bathroom: {state: "on"}}
    expect_changes: {light.hall: {state: "off"}, light.bathroom: {state: "off"}}
  - sentences: [Kill every light in this room, Turn off both lights]
    context_device: kitchen_satellite
    setup: {light.hall: {state: "on"}}
    expect_changes: {light.kitchen: {state: "off"}, light.worktop: {state: "off"}}
  - sentences: [Turn the kitchen light to eighty percent, "Kitchen light up to 80, would you"]
    expect_changes: {light.kitchen: {attributes: {brightness: 204}}}
  - sentences: [Bring the kitchen speaker all the way down]
    expect_changes: {media_player.kitchen_speaker: {attributes: {volume_level: 0}}}
  - sentences: [Shut down the TV, Nobody is watching the telly any more so it can go off]
    setup: {media_player.tv: {state: playing}}
    expect_changes: {media_player.tv: {state: "off"}}
  - sentences: [turn on the desk lamb, "Hall light on, sorry, I meant the desk lamp"]
    expect_changes: {light.desk_lamp: {state: "on"}}
  - sentences: ["If the bedroom window is open, close the living room blinds"]
    expect_changes: {cover.living_room_blinds: {state: closed}}
  - sentences: ["Add flour, olive oil and tinned tomatoes to the shopping list"]
    expect_changes: {todo.groceries: {state: 5}}
  - sentences: [We have got the lemons now so take them off the list]
    expect_changes: {todo.groceries: {state: 1}}
  - sentences: [I need to get the car out so open up the garage]
    expect_changes: {cover.garage_door: {state: open}}
  - sentences: ["It's chilly, make it two degrees warmer"]
    expect_changes: {climate.thermostat: {attributes: {temperature: 22}}}
  - sentences: [Skip two songs]
    expect_changes: {media_player.kitchen_speaker: {attributes: {media_track: 3}}}
  - sentences: [The floor could do with a hoover]
    expect_changes: {vacuum.dusty: {state: cleaning}}
  - sentences: ["Which is warmer, the study or the bedroom?"]
    expect_response: [study]
    expect_changes: {}
  - sentences: ["Is the bedroom warmer than the study?"]
    expect_response: ["no", study is warmer, bedroom is colder]
    expect_changes: {}
  - sentences: ["any windows open", "Back door unlocked?"]
    expect_response: ["yes", window is open, is unlocked]
    expect_changes: {}
  - sentences: ["Who is home?"]
    expect_response: [phone]
    expect_changes: {}
