# Model-labelled. Announcements and messages to phones.
# Set aside: do not read these cases to improve the agent.
tests:
  - turns: ["Annonce partout : à table, le gratin est prêt"]
    context_device: cuisine_satellite
    expect_announcements:
      - {satellite: salon_satellite, phrase: [gratin]}
      - {satellite: chambre_satellite, phrase: [gratin]}
      - {satellite: bureau_satellite, phrase: [gratin]}
    expect_response: {all: [[salon], [chambre], [bureau]]}
  - turns: ["Tu peux prévenir à l'étage que le film va commencer ?"]
    context_device: salon_satellite
    expect_announcements:
      - {satellite: chambre_satellite, phrase: [film]}
      - {satellite: bureau_satellite, phrase: [film]}
    expect_response: {all: [[chambre], [bureau]]}
  - turns: ["Fais savoir à Maëlle que son colis est arrivé"]
    context_device: bureau_satellite
    expect_messages: [{to: notify.maelle_phone, phrase: [colis]}]
    expect_response: [Maëlle]
  - turns: ["Passe un message dans le salon : quelqu'un peut ouvrir la porte du garage au livreur ?"]
    context_device: bureau_satellite
    expect_announcements: [{satellite: salon_satellite, phrase: [livreur]}]
    expect_response: [salon]
    expect_changes: {}
