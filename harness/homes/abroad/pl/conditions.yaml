# Model-labelled. Conditions that are checked now.
tests:
  - turns: ["Jeżeli w łazience jest teraz ponad siedemdziesiąt procent wilgotności, to włącz tam wiatrak"]
    context_device: kuchnia_satellite
    expect_changes: {fan.wentylator: {state: "on"}}
  - turns: ["Sprawdź, czy wszystkie okna są pozamykane, i jeśli tak, ustaw w salonie 24 stopnie"]
    context_device: kuchnia_satellite
    expect_changes: {}
  - turns: ["Jeśli choć jedno okno jest otwarte, wyłącz termostat w salonie"]
    context_device: kuchnia_satellite
    expect_changes: {climate.t_salon: {state: "off"}}
  - turns: ["O ile tata jest już w domu, włącz ekspres"]
    context_device: kuchnia_satellite
    expect_changes: {}
