# Model-labelled. Nothing may change.
tests:
  - turns: ["Menina, ontem acabou a luz e o portão abriu sozinho, acredita?"]
    context_device: sala_satellite
    expect_changes: {}
  - turns: ["Não desliga o ar da suíte não, viu, que eu já volto pra lá"]
    context_device: sala_satellite
    expect_changes: {}
  - turns: [Liga a air fryer em duzentos graus]
    context_device: cozinha_satellite
    expect_changes: {}
  - turns: [Manda um zap pro Pedro falando pra ele trancar a porta do carro]
    context_device: sala_satellite
    expect_changes: {}
  - turns: ["Quanto dá quarenta por cento de noventa?"]
    context_device: suite_satellite
    expect_changes: {}
  - turns: ["Nem pensa em ligar o aspirador agora, o bebê dormiu"]
    context_device: sala_satellite
    expect_changes: {}
  - turns: [Acende a luz do porão]
    context_device: sala_satellite
    expect_changes: {}
  - turns: [A vizinha deixa o som no máximo todo sábado]
    context_device: cozinha_satellite
    expect_changes: {}
  - turns: [Um dia eu ainda troco essas persianas por cortina]
    context_device: sala_satellite
    expect_changes: {}
