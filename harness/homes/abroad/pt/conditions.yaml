# Model-labelled. Conditions that are checked now.
tests:
  - turns: ["Se agora estiver fazendo mais de trinta graus lá fora, baixa o ar da sala pra vinte e um"]
    context_device: sala_satellite
    expect_changes: {climate.ar_sala: {attributes: {temperature: 21}}}
  - turns: ["Vê se tem alguma janela aberta e, se tiver, desliga o ar da sala"]
    context_device: sala_satellite
    expect_changes: {climate.ar_sala: {state: "off"}}
  - turns: ["Confere se as janelas tão todas fechadas; se estiverem, liga a tomada do repelente"]
    context_device: sala_satellite
    expect_changes: {}
  - turns: ["Caso o Pedro já esteja em casa, tranca a porta da frente"]
    context_device: sala_satellite
    expect_changes: {}
