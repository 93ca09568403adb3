# Model-labelled. Nothing may change.
tests:
  - turns: ["Wyobraź sobie, sąsiad otworzył wczoraj bramę garażową i pojechał na cały dzień"]
    context_device: kuchnia_satellite
    expect_changes: {}
  - turns: ["Tylko nie gaś lampki u Zosi, bo się boi"]
    context_device: kuchnia_satellite
    expect_changes: {}
  - turns: [Włącz zmywarkę na krótki program]
    context_device: kuchnia_satellite
    expect_changes: {}
  - turns: ["Napisz do taty, żeby zgasił światło w biurze, jak będzie wychodził"]
    context_device: kuchnia_satellite
    expect_changes: {}
  - turns: ["Ile to jest dwadzieścia procent ze stu pięćdziesięciu?"]
    context_device: salon_satellite
    expect_changes: {}
  - turns: ["Odkurzacza dzisiaj nie puszczaj, klocki leżą po całej podłodze"]
    context_device: kuchnia_satellite
    expect_changes: {}
  - turns: [Nagrzej saunę do osiemdziesięciu stopni]
    context_device: salon_satellite
    expect_changes: {}
  - turns: ["U babci to się rolety opuszczało ręcznie, na sznurku"]
    context_device: kuchnia_satellite
    expect_changes: {}
  - turns: [Chyba kupimy większy telewizor na święta]
    context_device: salon_satellite
    expect_changes: {}
