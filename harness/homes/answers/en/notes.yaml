# Model-labelled. Lists, timers, and what was remembered.
tests:
  - turns: ["What have I still to get on the shopping list?"]
    context_device: kitchen_satellite
    setup: {switch.pond: {state: unavailable}, binary_sensor.shed: {state: unavailable}}
    expect_response: {all: [[oatcakes], [leeks], [firelighters]]}
    reject_response: [marmalade, empty]
  - turns: ["How's the crumble timer getting on?"]
    context_device: kitchen_satellite
    setup: {switch.pond: {state: unavailable}, binary_sensor.shed: {state: unavailable}}
    timers:
      - {device: kitchen_satellite, name: crumble, minutes: 26, seconds: 55}
      - {device: kitchen_satellite, name: custard, minutes: 6}
    expect_response: ["26", "27", twenty-six, twenty-seven, "26:*"]
    reject_response: ["no timer*"]
  - turns:
      - {say: Keep in mind for me that the stopcock is behind the boiler, expect_memory: [{phrase: [boiler]}]}
      - {say: "Whereabouts is the stopcock again?", new_conversation: true}
    context_device: kitchen_satellite
    setup: {switch.pond: {state: unavailable}, binary_sensor.shed: {state: unavailable}}
    expect_response: [boiler]
