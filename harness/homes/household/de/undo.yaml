# Model-labelled. Undoing and correcting.
tests:
  - turns:
      - say: Mach den Rollladen links zu
        expect_changes: {cover.rollladen_links: {state: closed}}
      - "Nee, den anderen"
    context_device: satellit_wohnzimmer
    expect_changes: {cover.rollladen_rechts: {state: closed}}
  - turns:
      - say: Stell die Heizung auf 18 Grad
        expect_changes: {climate.heizung: {attributes: {temperature: 18}}}
      - Mach das rückgängig
    context_device: satellit_wohnzimmer
    expect_changes: {}
  - turns:
      - say: Küchenlicht und Kaffeemaschine aus
        expect_changes: {light.shelly_e868e7: {state: "off"}, switch.kaffeemaschine: {state: "off"}}
      - "Halt, alles wieder wie vorher"
    context_device: satellit_kuche
    expect_changes: {}
  - turns:
      - say: Schalte die Lichterkette ein
        expect_changes: {light.lichterkette: {state: "on"}}
      - "Ach nein, ich meinte das Nachtlicht"
    context_device: satellit_schlafzimmer
    expect_changes: {light.tradfri_88c2: {state: "on"}}
