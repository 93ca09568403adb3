# Model-labelled. Scripts and scenes. It is Thursday 16 April, 11:00.
tests:
  - turns: [Deja el salón como para ver una película]
    context_device: satelite_salon
    ignore_changes: {scene.1708455190: null}
    expect_changes:
      light.techo_salon: {state: "off"}
      light.wiz_a4c138: {state: "on", attributes: {brightness: 26}}
  - turns: [Dale un toque al móvil de la abuela y dile que la comida está lista]
    context_device: satelite_cocina
    expect_scripts:
      - script: script.dar_un_toque
        arguments: {movil: {device: movil_abuela}, texto: {phrase: [comida]}}
  - turns: [Programa un riego de quince minutos en el goteo del huerto para el sábado a las ocho de la tarde]
    context_device: satelite_cocina
    expect_scripts:
      - script: script.1711902277
        arguments: {valvula: valve.zb_77e1, fecha: "2026-04-18", hora: "20:00", minutos: 15}
  - turns: ["¿Se ha perfumado hoy el salón con lavanda?"]
    context_device: satelite_salon
    expect_changes: {}
