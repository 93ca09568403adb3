# Model-labelled. Facts, taught phrases and names.
tests:
  - turns:
      - say: "Cuando diga a currar, enciende el flexo"
        expect_memory: [{phrase: [currar]}]
      - {say: A currar, new_conversation: true}
    context_device: satelite_salon
    expect_changes: {light.flexo: {state: "on"}}
  - turns:
      - say: Acuérdate de que he aparcado en la plaza 214
        expect_memory: [{phrase: [214]}]
      - {say: "¿En qué plaza aparqué?", new_conversation: true}
    context_device: satelite_cocina
    expect_response: [214, doscientos catorce]
  # The first name fits nothing, and the correction says what it meant.
  - turns:
      - Enciende la jirafa
      - answer: "No, me refiero al flexo"
    context_device: satelite_salon
    expect_changes: {light.flexo: {state: "on"}}
    expect_memory: [{phrase: [jirafa]}]
  - turns:
      - say: Recuerda que la llave del trastero la tiene la vecina
        expect_memory: [{phrase: [vecina]}]
      - {say: Olvida lo de la llave del trastero, new_conversation: true}
    context_device: satelite_cocina
    expect_memory: []
