# Model-labelled. Follow-ups.
tests:
  - turns:
      - {say: Zapal światło w garażu, expect_changes: {light.garaz: {state: "on"}}}
      - I w spiżarni też
    context_device: kuchnia_satellite
    expect_changes: {light.garaz: {state: "on"}, light.spizarnia: {state: "on"}}
  - turns:
      - "Czy ja zostawiłam włączone żelazko?"
      - "Ojej, to wyłącz je"
    context_device: kuchnia_satellite
    expect_changes: {switch.tapo_p110_cd00: {state: "off"}}
  - turns:
      - say: Daj głośnik w kuchni na sześćdziesiąt procent
        expect_changes: {media_player.glosnik: {attributes: {volume_level: 0.6}}}
      - "Nie, za dużo, niech będzie pięćdziesiąt"
    context_device: kuchnia_satellite
    expect_changes: {media_player.glosnik: {attributes: {volume_level: 0.5}}}
