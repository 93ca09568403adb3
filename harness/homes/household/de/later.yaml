# Model-labelled. Orders for later. It is Tuesday 10 February, 15:00.
tests:
  - turns:
      - say: Mach den Heizlüfter für zwanzig Minuten an
        expect_changes: {switch.tasmota_0b17: {state: "on"}}
        expect_schedules: [{due: "2026-02-10 15:20", phrase: [Heizlüfter]}]
      - clock: "2026-02-10 15:20"
    context_device: satellit_schlafzimmer
    expect_changes: {}
  - turns:
      - say: "Sobald der Trockner fertig ist, schalte die Stehlampe ein"
        expect_schedules: [{due: null, phrase: [Stehlampe]}]
      - set: {binary_sensor.trockner: {state: "off"}}
    context_device: satellit_wohnzimmer
    expect_changes: {light.hue_3d01: {state: "on"}}
  - turns:
      - say: Heute Abend um halb sieben bitte die Lichterkette einschalten
        expect_schedules: [{due: "2026-02-10 18:30", phrase: [Lichterkette]}]
      - clock: "2026-02-10 18:30"
    context_device: satellit_kuche
    expect_changes: {light.lichterkette: {state: "on"}}
  - turns:
      - say: Schließ in einer halben Stunde das Haustürschloss auf
      - clock: "2026-02-10 15:30"
    context_device: satellit_kuche
    expect_changes: {}
