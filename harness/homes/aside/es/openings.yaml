# Model-labelled, and set aside for measuring: never train or tune on it.
# Covers and locks.
tests:
  - turns: [Sube la persiana]
    context_device: salon_satellite
    expect_changes:
      cover.persiana_del_salon: {state: open}
  - turns: ['Recoge el toldo, que ya no da el sol']
    context_device: salon_satellite
    expect_changes:
      cover.toldo: {state: closed}
  - turns: [Deja la persiana de Lucía por la mitad]
    context_device: dorm_satellite
    expect_changes:
      cover.persiana_de_lucia:
        attributes: {current_position: 50}
  - turns: [Echa la llave a la puerta de la calle]
    context_device: dorm_satellite
    expect_changes:
      lock.puerta_de_la_calle: {state: locked}
  - turns: [Ábreme la puerta del garaje]
    context_device: salon_satellite
    expect_changes:
      cover.puerta_del_garaje: {state: open}
