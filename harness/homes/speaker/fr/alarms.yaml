# Model-labelled. Alarms. It is Wednesday 4 March, 18:30.
# Set aside: do not read these cases to improve the agent.
tests:
  - turns:
      - Mets-moi un réveil demain à sept heures moins dix
      - clock: "2026-03-05 06:50"
        expect_ringing: [chambre_satellite]
      - clock: "2026-03-05 06:53"
        expect_ringing: [chambre_satellite]
      - clock: "2026-03-05 07:02"
    context_device: chambre_satellite
    unscored: [announcements]
    expect_ringing: []
    expect_schedules: []
  - turns:
      - say: "En semaine, réveille-moi à 7 h 15"
        expect_schedules: [{due: "2026-03-05 07:15"}]
      - {say: "Finalement, avance mon réveil de semaine à 6 h 45", new_conversation: true}
    context_device: chambre_satellite
    expect_schedules: [{due: "2026-03-05 06:45", repeats: true}]
  - turns:
      - say: "Samedi à 9 h du matin, j'aimerais être réveillée par la radio"
        expect_schedules: [{due: "2026-03-07 09:00"}]
      - clock: "2026-03-07 09:00"
    context_device: chambre_satellite
    unscored: [announcements]
    expect_ringing: []
    expect_changes: {media_player.chambre: {state: playing, attributes: {media_playlist: Radio Nova}}}
  - turns:
      - Programme une alarme tous les matins à 6 h 35
      - clock: "2026-03-05 06:35"
        expect_ringing: [chambre_satellite]
        expect_schedules: [{due: "2026-03-06 06:35"}]
      - say: "C'est bon, arrête"
        new_conversation: true
        expect_ringing: []
        expect_schedules: [{due: "2026-03-06 06:35"}]
      - {say: "Il est à quelle heure, mon prochain réveil ?", new_conversation: true}
    context_device: chambre_satellite
    unscored: [announcements]
    expect_ringing: []
    expect_schedules: [{due: "2026-03-06 06:35", repeats: true}]
    expect_response: ["6:35", "06:35", "6.35", "06.35", 6 h 35, 06 h 35, 6h35, 06h35, 6 heures 35, six heures trente-cinq]
