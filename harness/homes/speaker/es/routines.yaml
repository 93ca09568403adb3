# Model-labelled. Routines.
# Set aside: do not read these cases to improve the agent.
tests:
  - turns:
      - say: "Cuando diga hora de la siesta, baja la persiana del salón, apaga la luz del salón y pon el aire a 24"
        agree: true
        expect_response: {all: [[persiana], [luz del salón], [24, veinticuatro]]}
      - {say: Hora de la siesta, new_conversation: true}
    context_device: salon_satellite
    expect_changes:
      cover.salon: {state: closed}
      light.salon: {state: "off"}
      climate.aire: {attributes: {temperature: 24}}
  - turns:
      - say: "Quiero que al decirte arriba ese ánimo enciendas la cafetera y me cuentes qué tiempo va a hacer"
        agree: true
        expect_response: [cafetera]
      - {say: "¡Arriba ese ánimo!", new_conversation: true}
    context_device: cocina_satellite
    context_now: "2026-06-08 08:00+02:00"
    expect_changes: {switch.cafetera: {state: "on"}}
    expect_response: [36, treinta y seis]
  - turns:
      - say: "Crea una rutina que se llame cena al fresco: enciende el farol del patio y apaga la luz de la cocina"
        agree: true
        expect_response: {all: [[farol], [cocina]]}
      - say: A lo de cena al fresco añádele que cierre con llave la puerta principal
        new_conversation: true
        agree: true
        expect_response: [puerta principal]
      - {say: Cena al fresco, new_conversation: true}
    context_device: cocina_satellite
    setup: {lock.principal: {state: unlocked}}
    expect_changes:
      light.patio: {state: "on"}
      light.cocina: {state: "off"}
      lock.principal: {state: locked}
  - turns:
      - say: "Si te digo a planchar la oreja, enciendes el ventilador de techo y apagas el plafón"
        agree: true
        expect_response: {all: [[ventilador], [plafón]]}
      - say: "Borra la rutina de a planchar la oreja, que ya no la quiero"
        new_conversation: true
        agree: true
        expect_changes: {}
      - {say: A planchar la oreja, new_conversation: true}
    context_device: dormitorio_satellite
    expect_changes: {}
