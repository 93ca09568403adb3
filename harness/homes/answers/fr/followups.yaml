# Model-labelled. Follow-ups.
tests:
  - turns:
      - {say: "On est à combien d'humidité dans la salle de bain ?", expect_response: ["81", quatre-vingt-un]}
      - "Et au cellier ?"
    context_device: cuisine_satellite
    setup: {switch.fer: {state: unavailable}}
    expect_response: ["66", soixante-six]
    reject_response: ["81"]
