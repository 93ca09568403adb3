# Model-labelled, and set aside for measuring: never train or tune on it.
# Heating and cooling.
tests:
  - turns: [Mets le chauffage à vingt et un ici]
    context_device: salon_satellite
    expect_changes:
      climate.radiateur_du_salon:
        attributes: {temperature: 21}
  - turns: [Monte le radiateur de Léo d'un degré]
    context_device: cuisine_satellite
    expect_changes:
      climate.radiateur_de_leo:
        attributes: {temperature: 19}
  - turns: [Arrête le chauffage dans le bureau]
    context_device: salon_satellite
    expect_changes:
      climate.radiateur_du_bureau: {state: 'off'}
