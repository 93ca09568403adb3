# Model-labelled. Summaries, people, batteries, and what is unavailable.
tests:
  - turns: ["Wyjeżdżamy, czy wszystko jest pozamykane?"]
    context_device: kuchnia_satellite
    setup:
      binary_sensor.furtka: {state: unavailable}
      binary_sensor.polnocne: {state: "off"}
      binary_sensor.o_kuchnia: {state: "off"}
      binary_sensor.o_lazienka: {state: "off"}
    expect_response: {all: [["kotłown*"], ["furt*"]]}
    reject_response: [tak, furtka jest zamknięta, furtka jest otwarta]
  - turns: ["Kogo nie ma teraz w domu?"]
    context_device: kuchnia_satellite
    setup: {binary_sensor.furtka: {state: unavailable}}
    expect_response: {all: [["Kasi*"], ["Michał*"]]}
    reject_response: [Kasia jest w domu, Michał jest w domu, wszyscy są]
  - turns: ["Gdzieś się bateria kończy?"]
    context_device: kuchnia_satellite
    setup: {binary_sensor.furtka: {state: unavailable}}
    expect_response: ["czad*"]
    reject_response: [wszystkie baterie są w porządku, dzwonka jest słaba, kosiarki jest słaba]
  - turns: ["Z czym nie ma teraz łączności, co jest niedostępne?"]
    context_device: kuchnia_satellite
    setup: {binary_sensor.furtka: {state: unavailable}}
    expect_response: ["furt*"]
    reject_response: ["bojler*", "pomp*", "kinkiet*"]
