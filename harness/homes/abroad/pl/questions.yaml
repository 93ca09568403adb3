# Model-labelled. Questions.
tests:
  - turns: ["Ile jest stopni na dworze?"]
    context_device: kuchnia_satellite
    expect_response: ["7.5", "7,5", siedem i pół, siedem przecinek pięć]
  - turns: ["Ciepło u Zosi? Ile tam jest?"]
    context_device: kuchnia_satellite
    expect_response: ["22.3", "22,3", dwadzieścia dwa przecinek trzy, dwadzieścia dwa i trzy]
  - turns: ["Które okno zostało otwarte?"]
    context_device: kuchnia_satellite
    expect_response: ["gabine*"]
    reject_response: [kuchni jest otwarte, sypialni jest otwarte]
  - turns: ["Co my tam mamy na liście zakupów?"]
    context_device: kuchnia_satellite
    expect_response: {all: [["masł*"], ["kapust*"], ["twar*"]]}
    reject_response: ["opon*"]
  - turns: ["Na ile jest nastawiony grzejnik w sypialni?"]
    context_device: kuchnia_satellite
    expect_response: ["18", "osiemna*"]
  - turns: ["Kto teraz siedzi w domu?"]
    context_device: kuchnia_satellite
    expect_response: [mama]
    reject_response: [tata jest w domu, tata są w domu]
  - turns: ["Brama od garażu jest otwarta czy zamknięta?"]
    context_device: kuchnia_satellite
    expect_response: ["zamkni*"]
    reject_response: ["nie jest zamkni*"]
