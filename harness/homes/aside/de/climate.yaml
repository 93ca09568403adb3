# Model-labelled, and set aside for measuring: never train or tune on it.
# Heating and cooling.
tests:
  - turns: [Im Bad hätte ich gern dreiundzwanzig Grad]
    context_device: kueche_satellite
    expect_changes:
      climate.heizung_bad:
        attributes: {temperature: 23}
  - turns: [Dreh die Heizung hier ein Grad höher]
    context_device: stube_satellite
    expect_changes:
      climate.heizung_wohnstube:
        attributes: {temperature: 21}
  - turns: [Heizung im Büro ausmachen]
    context_device: kueche_satellite
    expect_changes:
      climate.heizung_arbeitszimmer: {state: 'off'}
