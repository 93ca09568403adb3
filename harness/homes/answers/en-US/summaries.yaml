# Model-labelled. Summaries, people, batteries, and what is unavailable.
tests:
  - turns: ["We're heading out, did I leave anything on in the house?"]
    context_device: kitchen_satellite
    setup: {switch.curling: {state: unavailable}, binary_sensor.sump: {state: unavailable}}
    expect_response: {all: [[heater], [den, sconces], [vanity, bathroom], [curling]]}
    reject_response: [curling iron is off, curling iron is on, everything is off, coffee maker is on]
  - turns: ["Have any of my devices dropped offline?"]
    context_device: kitchen_satellite
    setup: {switch.curling: {state: unavailable}, binary_sensor.sump: {state: unavailable}}
    expect_response: {all: [[curling], [sump, leak]]}
    reject_response: [heater, thermostat, everything is online]
  - turns: ["Which battery's the closest to dying?"]
    context_device: kitchen_satellite
    setup: {switch.curling: {state: unavailable}, binary_sensor.sump: {state: unavailable}}
    expect_response: [mailbox]
    reject_response: [tablet battery is the lowest, patio door battery is the lowest]
  - turns: ["Is Dad still around or did he take off?"]
    context_device: kitchen_satellite
    setup: {switch.curling: {state: unavailable}, binary_sensor.sump: {state: unavailable}}
    expect_response: [away, not home, not at home, isn't home, isn't at home, left, out, gone]
    reject_response: [Dad is home, Dad is at home, he is home, he's home]
