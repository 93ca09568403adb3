# Model-labelled. Questions.
tests:
  - turns: ["Tá fazendo quantos graus lá fora?"]
    context_device: sala_satellite
    expect_response: ["31.5", "31,5", trinta e um e meio, trinta e um graus e meio, trinta e um vírgula cinco]
  - turns: ["Como é que tá o nível da caixa d'água?"]
    context_device: sala_satellite
    expect_response: ["72", setenta e dois]
  - turns: ["Qual janela que ficou aberta?"]
    context_device: sala_satellite
    expect_response: [cozinha]
    reject_response: [sala está aberta, suíte está aberta]
  - turns: ["O que que tem na lista de compras?"]
    context_device: sala_satellite
    expect_response: {all: [[feijão], [farofa], [detergente]]}
    reject_response: [carro]
  - turns: ["O ar da suíte tá regulado pra quantos graus?"]
    context_device: sala_satellite
    expect_response: ["20", vinte graus]
  - turns: ["Quanto tá de umidade no quarto das crianças?"]
    context_device: sala_satellite
    expect_response: ["58", cinquenta e oito]
  - turns: ["O portão tá aberto ou fechado?"]
    context_device: sala_satellite
    expect_response: ["fechad*"]
    reject_response: ["não está fechad*"]
