# Model-labelled, and set aside for measuring: never train or tune on it.
# Groups and places.
tests:
  - turns: [Éteins-moi toutes les lumières de la cuisine]
    context_device: salon_satellite
    expect_changes:
      light.spots_cuisine: {state: 'off'}
      light.eclairage_plan_de_travail: {state: 'off'}
  - turns: ['Allez, on ferme tous les volets']
    context_device: cuisine_satellite
    expect_changes:
      cover.volet_du_salon: {state: closed}
      cover.volet_chambre_des_parents: {state: closed}
      cover.volet_de_leo: {state: closed}
