# Model-labelled. Two targets in one sentence.
tests:
  - turns: ["Wyłącz żelazko, no i drukarkę przy okazji"]
    context_device: kuchnia_satellite
    expect_changes: {switch.tapo_p110_cd00: {state: "off"}, switch.drukarka: {state: "off"}}
  - turns: [Zapal girlandę i zamknij na klucz drzwi wejściowe]
    context_device: kuchnia_satellite
    expect_changes: {light.girlanda: {state: "on"}, lock.zamek: {state: locked}}
