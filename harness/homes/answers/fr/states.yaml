# Model-labelled. States, attributes, what is playing, twins, and devices that the home lacks.
tests:
  - turns: ["Le chauffage, il est réglé sur combien, là ?"]
    context_device: cuisine_satellite
    setup: {switch.fer: {state: unavailable}}
    expect_response: ["19.5", "19,5", dix-neuf et demi, dix-neuf degrés et demi, dix-neuf virgule cinq]
    reject_response: [réglé sur 18, réglé à 18]
  - turns: ["Il fait combien dans la chambre de Léa ?"]
    context_device: cuisine_satellite
    setup: {switch.fer: {state: unavailable}}
    expect_response: ["19.1", "19,1", dix-neuf virgule un]
    reject_response: ["17,2", "17.2"]
  - turns: ["C'est quoi le morceau qui passe dans le séjour ?"]
    context_device: cuisine_satellite
    setup: {switch.fer: {state: unavailable}}
    expect_response: [Matin de givre]
  - turns: ["Le congélateur est à quelle température ?"]
    context_device: cuisine_satellite
    setup: {switch.fer: {state: unavailable}}
    expect_failure: [pas, "aucun*", rien, introuvable, impossible, "inconnu*"]
    reject_response: [degrés, "°C"]
