# Model-labelled. Questions.
tests:
  - turns: ["Quanti gradi fa fuori?"]
    context_device: cucina_satellite
    expect_response: ["33.5", "33,5", trentatré virgola cinque, trentatré e mezzo, trentatré gradi e mezzo]
  - turns: ["Quanto stiamo consumando in questo momento?"]
    context_device: cucina_satellite
    expect_response: ["870", ottocentosettanta, "0,87", "0.87"]
  - turns: ["A quanto sta l'umidità in lavanderia?"]
    context_device: cucina_satellite
    expect_response: ["64", sessantaquattro]
  - turns: ["Mi leggi le cose da fare?"]
    context_device: cucina_satellite
    expect_response: {all: [[pacco], [bollo]]}
    reject_response: [parmigiano]
  - turns: ["Il garage l'ho lasciato aperto o chiuso?"]
    context_device: cucina_satellite
    expect_response: ["apert*"]
    reject_response: ["non è apert*"]
  - turns: ["Di quanto è aperta la tapparella dello studio?"]
    context_device: cucina_satellite
    expect_response: ["60", sessanta]
  - turns: ["Chi c'è in casa adesso?"]
    context_device: cucina_satellite
    expect_response: [nonna]
    reject_response: [Marco è a casa, Marco è in casa, Marco sono a casa, Marco sono in casa]
