# Model-labelled. Which, how many, any, all, and comparisons.
tests:
  - turns: ["C'est lesquels, les volets encore fermés dans la maison ?"]
    context_device: cuisine_satellite
    setup: {switch.fer: {state: unavailable}}
    expect_response: {all: [[parents], [bain]]}
    reject_response: [séjour est fermé, cuisine est fermé, séjour sont fermés, cuisine sont fermés, aucun]
  - turns: ["Y a une fenêtre d'ouverte quelque part ?"]
    context_device: cuisine_satellite
    setup: {switch.fer: {state: unavailable}}
    expect_response: [non, aucune, fermées, pas]
    reject_response: [oui, Léo est ouverte, Léa est ouverte, cuisine est ouverte]
  - turns: ["Dans quelle pièce l'humidité est la plus basse ?"]
    context_device: cuisine_satellite
    setup: {switch.fer: {state: unavailable}}
    expect_response: [séjour]
