# Model-labelled. Which, how many, any, all, and comparisons.
tests:
  - turns: ["Ile okien mamy teraz pootwieranych w całym domu?"]
    context_device: kuchnia_satellite
    setup: {binary_sensor.furtka: {state: unavailable}}
    expect_response: ["3", trzy, troje]
    reject_response: [żadne]
  - turns: ["Świeci się coś na poddaszu?"]
    context_device: kuchnia_satellite
    setup: {binary_sensor.furtka: {state: unavailable}}
    expect_response: [nie, "żadn*", nic, "wyłączon*", "zgaszon*"]
    reject_response: [tak, kinkiet jest włączony, nocna jest włączona]
  - turns: ["O ile cieplej jest w sypialni niż w kuchni?"]
    context_device: kuchnia_satellite
    setup: {binary_sensor.furtka: {state: unavailable}}
    expect_response: ["4", cztery]
    reject_response: [w kuchni jest cieplej]
