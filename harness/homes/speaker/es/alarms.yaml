# Model-labelled. Alarms. It is Monday 8 June, 17:00.
# Set aside: do not read these cases to improve the agent.
tests:
  - turns:
      - say: Ponme el despertador mañana a las siete y veinte de la mañana
        expect_schedules: [{due: "2026-06-09 07:20"}]
      - {say: "Oye, ¿a qué hora me suena mañana?", new_conversation: true}
    context_device: dormitorio_satellite
    expect_schedules: [{due: "2026-06-09 07:20"}]
    expect_response: ["7:20", "07:20", "7.20", "07.20", siete y veinte, 7 y 20, 7 y veinte]
  - turns:
      - "Me echo una siesta, despiértame a las seis menos cuarto"
      - clock: "2026-06-08 17:45"
        expect_ringing: [salon_satellite]
      - {say: "Vale, ya, cállate", new_conversation: true}
    context_device: salon_satellite
    unscored: [announcements]
    expect_ringing: []
    expect_schedules: []
  - turns:
      - Alarma todos los días a las ocho de la mañana
      - clock: "2026-06-09 08:00"
        expect_ringing: [dormitorio_satellite]
        expect_schedules: [{due: "2026-06-10 08:00"}]
      - {say: Cinco minutitos más, new_conversation: true}
    context_device: dormitorio_satellite
    unscored: [announcements]
    expect_ringing: []
    expect_schedules: [{due: "2026-06-09 08:05"}, {due: "2026-06-10 08:00", repeats: true}]
  - turns:
      - say: Mañana quiero despertarme con Paco de Lucía a las siete y media
        expect_schedules: [{due: "2026-06-09 07:30"}]
      - clock: "2026-06-09 07:30"
    context_device: dormitorio_satellite
    unscored: [announcements]
    expect_ringing: []
    expect_changes: {media_player.dormitorio: {state: playing, attributes: {media_artist: Paco de Lucía}}}
