# Model-labelled. Follow-ups.
tests:
  - turns:
      - {say: Acende a luz da garagem pra mim, expect_changes: {light.garagem: {state: "on"}}}
      - A da entrada também
    context_device: sala_satellite
    expect_changes: {light.garagem: {state: "on"}, light.entrada: {state: "on"}}
  - turns:
      - say: Deixa o ar da sala em vinte e três
        expect_changes: {climate.ar_sala: {attributes: {temperature: 23}}}
      - Desce mais um grau
    context_device: sala_satellite
    expect_changes: {climate.ar_sala: {attributes: {temperature: 22}}}
  - turns:
      - "A luz do banheiro ficou acesa?"
      - Então apaga ela
    context_device: sala_satellite
    expect_changes: {light.banheiro: {state: "off"}}
