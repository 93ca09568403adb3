# Model-labelled. States, attributes, what is playing, twins, and devices that the home lacks.
tests:
  - turns: ["Drzwi od kotłowni są zamknięte na klucz czy nie?"]
    context_device: kuchnia_satellite
    setup: {binary_sensor.furtka: {state: unavailable}}
    expect_response: [nie, "otwart*", "odblokowan*", "odryglowan*", "niezamkni*"]
    reject_response: [tak, kotłowni są zamknięte, kotłowni są zablokowane]
  - turns: ["Jak głośno gra wieża, na ile procent?"]
    context_device: kuchnia_satellite
    setup: {binary_sensor.furtka: {state: unavailable}}
    expect_response: ["45", czterdzieści pięć, czterdziestu pięciu]
  - turns: ["Które z okien dachowych jest otwarte?"]
    context_device: kuchnia_satellite
    setup: {binary_sensor.furtka: {state: unavailable}}
    expect_response: ["północn*"]
    reject_response: [południowe jest otwarte, południowe są otwarte, oba, obydwa]
  - turns: ["Czy pralka już skończyła prać?"]
    context_device: kuchnia_satellite
    setup: {binary_sensor.furtka: {state: unavailable}}
    expect_failure: [nie, brak, "żadn*"]
    reject_response: [tak, pralka jest wyłączona, pralka jest włączona, jeszcze pierze, jeszcze nie skończyła]
