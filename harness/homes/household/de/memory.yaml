# Model-labelled. Facts, taught phrases and names.
tests:
  - turns:
      - say: "Merk dir, dass die Schneeketten auf dem Dachboden liegen"
        expect_memory: [{phrase: [Dachboden]}]
      - {say: "Wo sind noch mal die Schneeketten?", new_conversation: true}
    context_device: satellit_kuche
    expect_response: [Dachboden]
  - turns:
      - say: "Wenn ich Abflug sage, mach das Flurlicht und die Kaffeemaschine aus"
        expect_memory: [{phrase: [Abflug]}]
      - {say: Abflug, new_conversation: true}
    context_device: satellit_kuche
    expect_changes: {light.flur: {state: "off"}, switch.kaffeemaschine: {state: "off"}}
  - turns:
      - "Merk dir bitte: Opa hat Schuhgröße 44"
      - say: "Und merk dir, dass der Impfpass im Sekretär liegt"
        expect_memory: [{phrase: [44]}, {phrase: [Impfpass]}]
      - {say: Das mit der Schuhgröße kannst du vergessen, new_conversation: true}
    context_device: satellit_wohnzimmer
    expect_memory: [{phrase: [Impfpass]}]
  - turns:
      - say: "Merk dir, dass ich die Stehlampe Funzel nenne"
        expect_memory: [{phrase: [Funzel]}]
      - {say: Mach die Funzel an, new_conversation: true}
    context_device: satellit_kuche
    expect_changes: {light.hue_3d01: {state: "on"}}
