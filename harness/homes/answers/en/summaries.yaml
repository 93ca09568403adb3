# Model-labelled. Summaries, people, batteries, and what is unavailable.
tests:
  - turns: ["I'm off to bed, is the place all shut and locked?"]
    context_device: kitchen_satellite
    setup:
      switch.pond: {state: unavailable}
      binary_sensor.shed: {state: unavailable}
      lock.front_lock: {state: locked}
      binary_sensor.right: {state: "off"}
    expect_response:
      all:
        - [shed]
        - [unavailable, not available, isn't available, offline, unreachable, unknown, not responding,
           isn't responding, not reporting, no reading, can't, cannot, couldn't, could not, unable,
           don't know]
    reject_response: [shed door is closed, shed door is shut, shed door is open, house is secure]
  - turns: ["Who've we got in at the moment?"]
    context_device: kitchen_satellite
    setup: {switch.pond: {state: unavailable}, binary_sensor.shed: {state: unavailable}}
    expect_response: {all: [[Mum], [Isla]]}
    reject_response: [Ewan is home, Ewan is at home, Ewan are home, Ewan are at home, everyone is home]
  - turns: ["Anything needing a new battery?"]
    context_device: kitchen_satellite
    setup: {switch.pond: {state: unavailable}, binary_sensor.shed: {state: unavailable}}
    expect_response: [smoke]
    reject_response: [doorbell battery is low, lock battery is low, no batteries, all batteries are fine]
