# Model-labelled. Nothing may change.
tests:
  - turns: [Ieri la nonna ha aperto il cancello a uno che vendeva aspirapolveri]
    context_device: cucina_satellite
    expect_changes: {}
  - turns: ["Mi raccomando, la tele non spegnerla che sto registrando"]
    context_device: soggiorno_satellite
    expect_changes: {}
  - turns: [Preriscalda il forno a centottanta]
    context_device: cucina_satellite
    expect_changes: {}
  - turns: ["Manda un messaggio a Marco: apri tu il garage quando arrivi"]
    context_device: cucina_satellite
    expect_changes: {}
  - turns: ["Quanto fa ventisei meno otto?"]
    context_device: soggiorno_satellite
    expect_changes: {}
  - turns: ["Lascia stare lo scaldabagno, non serve accenderlo"]
    context_device: cucina_satellite
    expect_changes: {}
  - turns: [Accendi le luci della piscina]
    context_device: cucina_satellite
    expect_changes: {}
  - turns: ["In ufficio tengono il condizionatore a diciotto gradi, roba da matti"]
    context_device: camera_satellite
    expect_changes: {}
  - turns: ["Come si dice in inglese abbassa la tapparella?"]
    context_device: studio_satellite
    expect_changes: {}
