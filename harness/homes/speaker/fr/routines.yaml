# Model-labelled. Routines.
# Set aside: do not read these cases to improve the agent.
tests:
  - turns:
      - say: "Quand je dis on lève le camp, éteins le lampadaire et la lampe du bureau, verrouille la porte de service et baisse le chauffage à 16"
        agree: true
        expect_response: {all: [[lampadaire], [bureau], [porte de service], [16, seize]]}
      - {say: On lève le camp, new_conversation: true}
    context_device: cuisine_satellite
    setup: {lock.service: {state: unlocked}}
    expect_changes:
      light.lampadaire: {state: "off"}
      light.bureau: {state: "off"}
      lock.service: {state: locked}
      climate.chauffage: {attributes: {temperature: 16}}
  - turns:
      - say: "Fais-moi une routine debout là-dedans qui ouvre le volet de la chambre et allume le sèche-serviettes"
        agree: true
        expect_response: {all: [[volet], [sèche-serviettes]]}
      - say: "Dans debout là-dedans, rajoute la météo du jour"
        new_conversation: true
        agree: true
        expect_changes: {}
      - {say: "Debout là-dedans !", new_conversation: true}
    context_device: chambre_satellite
    context_now: "2026-03-04 07:00+01:00"
    expect_changes: {cover.chambre: {state: open}, switch.seche_serviettes: {state: "on"}}
    expect_response: [13, treize]
  - turns:
      - say: "Chaque fois que je dis petite pause, tu lances la cafetière, tu éteins la lampe du bureau et tu mets le ventilateur"
        agree: true
        expect_response: {all: [[cafetière], [bureau], [ventilateur]]}
      - say: "Je ne veux plus du ventilateur dans la routine petite pause"
        new_conversation: true
        agree: true
        expect_changes: {}
      - {say: Petite pause, new_conversation: true}
    context_device: bureau_satellite
    expect_changes: {switch.cafetiere: {state: "on"}, light.bureau: {state: "off"}}
  - turns:
      - say: "Si je dis au dodo, allume la lampe de chevet et réponds fais de beaux rêves"
        agree: true
        expect_response: [chevet]
      - {say: Au dodo, new_conversation: true}
    context_device: chambre_satellite
    expect_changes: {light.chevet: {state: "on"}}
    expect_response: [beaux rêves]
