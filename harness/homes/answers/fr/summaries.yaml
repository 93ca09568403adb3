# Model-labelled. Summaries, people, batteries, and what is unavailable.
tests:
  - turns: ["Je file, j'ai rien laissé d'allumé dans la maison ?"]
    context_device: cuisine_satellite
    setup: {switch.fer: {state: unavailable}}
    expect_response: {all: [[cellier], ["sèche-serviette*"], [fer]]}
    reject_response: [tout est éteint, repasser est éteint, repasser est allumé, cafetière est allumée]
  - turns: ["Y a qui à la maison en ce moment ?"]
    context_device: cuisine_satellite
    setup: {switch.fer: {state: unavailable}}
    expect_response: {all: [[Maman], [Mamie]]}
    reject_response: [Papa est à la maison, Papa sont à la maison, tout le monde est]
  - turns: ["Quelles piles sont bientôt à plat ?"]
    context_device: cuisine_satellite
    setup: {switch.fer: {state: unavailable}}
    expect_response: {all: [[portail, télécommande], [fumée]]}
    reject_response: [sonnette est faible, aucune pile]
  - turns: ["Est-ce qu'il y a des appareils indisponibles ?"]
    context_device: cuisine_satellite
    setup: {switch.fer: {state: unavailable}}
    expect_response: [fer]
    reject_response: [cafetière, lampadaire, aucun appareil]
