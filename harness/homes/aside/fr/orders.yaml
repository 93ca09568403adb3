# Model-labelled, and set aside for measuring: never train or tune on it.
# On and off.
tests:
  - turns: ['Tu peux m''allumer l''entrée s''il te plaît ?']
    context_device: salon_satellite
    expect_changes:
      light.applique_de_lentree: {state: 'on'}
  - turns: [Éteins dans le couloir]
    context_device: cuisine_satellite
    expect_changes:
      light.lumiere_du_couloir: {state: 'off'}
  - turns: ['Euh, mets la machine à café en route']
    context_device: salon_satellite
    expect_changes:
      switch.cafetiere: {state: 'on'}
  - turns: [Coupe le ventilo du bureau]
    context_device: salon_satellite
    expect_changes:
      fan.ventilateur_du_bureau: {state: 'off'}
  - turns: [sèche-serviettes en marche]
    context_device: cuisine_satellite
    expect_changes:
      switch.seche_serviettes: {state: 'on'}
  - turns: [J'aimerais bien que tu allumes la guirlande dehors]
    context_device: salon_satellite
    expect_changes:
      light.guirlande_du_balcon: {state: 'on'}
