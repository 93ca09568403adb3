# Model-labelled. Orders that repeat. It is Wednesday 4 March, 18:30.
# Set aside: do not read these cases to improve the agent.
tests:
  - turns: ["Ferme le volet du salon tous les soirs au coucher du soleil"]
    context_device: salon_satellite
    expect_schedules: [{phrase: [volet], repeats: true}]
  - turns:
      - say: "Le lundi et le jeudi, je veux le sèche-serviettes allumé à 6 h 30 du matin"
        expect_schedules: [{due: "2026-03-05 06:30", phrase: [sèche-serviettes]}]
      - clock: "2026-03-05 06:30"
    context_device: chambre_satellite
    expect_changes: {switch.seche_serviettes: {state: "on"}}
    expect_schedules: [{due: "2026-03-09 06:30", phrase: [sèche-serviettes], repeats: true}]
  - turns:
      - say: "À chaque fois que le lave-linge a fini, préviens-moi"
        expect_schedules: [{due: null}]
      - set: {sensor.lave_linge: {state: finished}}
        expect_announcements: &once [{satellite: bureau_satellite}]
        expect_schedules: [{due: null}]
      - set: {sensor.lave_linge: {state: running}}
      - say: "Plus la peine de me prévenir pour le lave-linge, annule ça"
        new_conversation: true
        expect_announcements: *once
        expect_schedules: []
      - set: {sensor.lave_linge: {state: finished}}
    context_device: bureau_satellite
    expect_announcements: *once
    expect_schedules: []
  - turns:
      - {say: "Tous les jours à 19 h, ouvre-moi la porte du garage, c'est l'heure où je rentre", agree: true, expect_schedules: []}
      - clock: "2026-03-04 19:00"
    context_device: cuisine_satellite
    expect_schedules: []
    expect_changes: {}
