# Model-labelled. Conditions that are checked now.
tests:
  - turns: ["Se fuori adesso ci sono più di trenta gradi, fai partire il ventilatore dello studio"]
    context_device: cucina_satellite
    expect_changes: {fan.ventilatore: {state: "on"}}
  - turns: ["Se le finestre sono tutte chiuse, porta il clima della camera da letto a ventitré"]
    context_device: cucina_satellite
    expect_changes: {climate.c_camera: {attributes: {temperature: 23}}}
  - turns: ["Guarda se c'è qualche finestra aperta e, nel caso, spegni il clima in soggiorno"]
    context_device: cucina_satellite
    expect_changes: {}
  - turns: [Se Marco è già a casa accendi lo scaldabagno]
    context_device: cucina_satellite
    expect_changes: {}
