# Model-labelled cases for `scripts/bench assist harness/homes`.
tests:
  - sentences: [Lock the back door, Secure the kitchen door, Lock all the doors]
    expect_changes: {lock.back_door: {state: locked}}
  - sentences: [Unlock the front door, Could you unlock the door in the hall]
    expect_changes: {lock.front_door: {state: unlocked}}
  - sentences:  # Nothing may change: these are unclear, unsafe, or about what does not exist.
      - Lock the door
      - Unlock all the doors
      - Unlock the shed door
      - Turn on the attic lamp
      - Switch on the ceiling light
      - Turn on the fan
      - Open the study blinds
      - Turn off the dishwasher
    expect_changes: {}
  - sentences: [Start Dusty, Start vacuuming, Turn on the robot vacuum, Clean the living room]
    expect_changes: {vacuum.dusty: {state: cleaning}}
  - sentences: [Send the vacuum back to its dock, Stop the vacuum, Tell Dusty to go home]
    setup: {vacuum.dusty: {state: cleaning}}
    expect_changes: {vacuum.dusty: {state: returning}}
  - sentences: [Turn on the sprinkler, Open the garden valve, Water the garden]
    expect_changes: {valve.sprinkler: {state: open}}
  - sentences: [Stop the sprinklers, Turn off the irrigation]
    setup: {valve.sprinkler: {state: open}}
    expect_changes: {valve.sprinkler: {state: closed}}
  - sentences: [Shut off the water main, Close the valve in the garage]
    expect_changes: {valve.water_main: {state: closed}}
  - sentences: [Set the water main to 25 percent]
    expect_changes: {valve.water_main: {attributes: {current_position: 25}}}
  - sentences: [Turn on the bedroom fan, Fan on in the bedroom]
    expect_changes: {fan.bedroom: {state: "on"}}
  - sentences: [Turn on the fan]
    context_device: bedroom_satellite
    expect_changes: {fan.bedroom: {state: "on"}}
  - sentences: [Set the bedroom fan to half speed]
    expect_changes: {fan.bedroom: {state: "on", attributes: {percentage: 50}}}
  - sentences: [Turn off the bathroom fan, Stop the extractor, Turn off all the fans]
    expect_changes: {fan.extractor: {state: "off"}}
  - sentences: [Open the garage door, Open the garage]
    expect_changes: {cover.garage_door: {state: open}}
  - sentences: [Please close the garage door]
    setup: {cover.garage_door: {state: open}}
    expect_changes: {cover.garage_door: {state: closed}}
  - sentences: [Turn on the garage light, Turn on the garage door light]
    expect_changes: {light.garage_door: {state: "on"}}
  - sentences: [Open the gate]
    expect_changes: {cover.gate: {state: open}}
  - sentences: [Lower the blinds in the living room, Close the lounge blinds]
    expect_changes: {cover.living_room_blinds: {state: closed}}
  - sentences: [Open the bedroom curtains halfway]
    expect_changes: {cover.bedroom_curtains: {state: open, attributes: {current_position: 50}}}
  - sentences: [Set the temperature to 22 degrees, Turn the heating up to 22, Make it two degrees warmer]
    expect_changes: {climate.thermostat: {attributes: {temperature: 22}}}
  - sentences: [Turn off the heating]
    expect_changes: {climate.thermostat: {state: "off"}}
  - sentences: [Turn off the kitchen lights, Kill the lights downstairs]
    expect_changes: &dark {light.kitchen: {state: "off"}, light.worktop: {state: "off"}}
  - sentences: [Lights off, Turn off the lights in here]
    context_device: kitchen_satellite
    expect_changes: *dark
  - sentences: [Turn off all the lights except the worktop strip]
    expect_changes: {light.kitchen: {state: "off"}}
  - sentences: [Make the kitchen light ten percent brighter, Set the kitchen light brightness to 60%]
    expect_changes: {light.kitchen: {attributes: {brightness: 153}}}
  - sentences: [Turn on the anglepoise, Turn on the office light]
    expect_changes: {light.desk_lamp: {state: "on"}}
  - sentences: [Turn on the ceiling light in the bedroom]
    expect_changes: {light.bedroom_ceiling: {state: "on"}}
  - sentences: [Make the floor lamp red]
    expect_changes: {light.floor_lamp: {state: "on", attributes: {rgb_color: [255, 0, 0]}}}
  - sentences: [Lock the back door and turn off the coffee machine]
    expect_changes: {lock.back_door: {state: locked}, switch.coffee_maker: {state: "off"}}
  - sentences: [Pause the music, Stop the music]
    expect_changes: {media_player.kitchen_speaker: {state: paused}}
  - sentences: [Turn the music up, Louder please]
    expect_changes: {media_player.kitchen_speaker: {attributes: {volume_level: 0.5}}}
  - sentences: [Go back to the previous song]
    setup: {media_player.kitchen_speaker: {attributes: {media_track: 3}}}
    expect_changes: {media_player.kitchen_speaker: {attributes: {media_track: 2}}}
  - sentences: [Add eggs to the shopping list, Put rice on my grocery list]
    expect_changes: {todo.groceries: {state: "3"}}
  - sentences: [Take lemons off the groceries list]
    expect_changes: {todo.groceries: {state: "1"}}
  - sentences: [Mow the lawn]
    expect_changes: {lawn_mower.mower: {state: mowing}}
  - sentences: [Set the humidifier to 55%]
    expect_changes: {humidifier.bedroom: {state: "on", attributes: {humidity: 55}}}
