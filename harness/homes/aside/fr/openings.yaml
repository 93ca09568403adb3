# Model-labelled, and set aside for measuring: never train or tune on it.
# Covers and locks.
tests:
  - turns: [Descends le volet chez Léo]
    context_device: cuisine_satellite
    expect_changes:
      cover.volet_de_leo: {state: closed}
  - turns: [Remonte le store]
    context_device: cuisine_satellite
    expect_changes:
      cover.store_de_la_cuisine: {state: open}
  - turns: [Ferme le volet du salon à moitié]
    context_device: salon_satellite
    expect_changes:
      cover.volet_du_salon:
        attributes: {current_position: 50}
  - turns: ['Ferme la porte d''entrée à clé, merci']
    context_device: salon_satellite
    expect_changes:
      lock.porte_dentree: {state: locked}
