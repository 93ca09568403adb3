# Model-labelled. Orders for later, reminders, alarms and timers. It is Saturday 14 March, 10:20.
tests:
  - turns:
      - {say: Daqui a meia hora liga a bomba da piscina, expect_schedules: [{due: "2026-03-14 10:50"}]}
      - {clock: "2026-03-14 10:50"}
    context_device: sala_satellite
    expect_changes: {switch.bomba: {state: "on"}}
  - turns:
      - say: "Quando der meio-dia e meia, bota o robô pra aspirar"
        expect_schedules: [{due: "2026-03-14 12:30"}]
      - {clock: "2026-03-14 12:30"}
    context_device: sala_satellite
    expect_changes: {vacuum.robo: {state: cleaning}}
  - turns:
      - say: Me lembra às quatro da tarde de tirar a roupa do varal
        expect_schedules: [{due: "2026-03-14 16:00", phrase: [varal, roupa]}]
      - {clock: "2026-03-14 16:00"}
    context_device: cozinha_satellite
    expect_announcements: [{satellite: cozinha_satellite, phrase: [varal, roupa]}]
  - turns:
      - {say: Me acorda amanhã às quinze pras oito da manhã, expect_schedules: [{due: "2026-03-15 07:45"}]}
      - {clock: "2026-03-15 07:45"}
    context_device: suite_satellite
    expect_announcements: [{satellite: suite_satellite}]
  - turns: [Marca quarenta minutinhos no timer pro bolo]
    context_device: cozinha_satellite
    expect_timers: [{device: cozinha_satellite, minutes: 40}]
  - turns:
      - Me lembra às onze da manhã de regar as plantas
      - say: E às duas da tarde me lembra de buscar o remédio
        expect_schedules:
          - {due: "2026-03-14 11:00", phrase: [plantas]}
          - {due: "2026-03-14 14:00", phrase: [remédio]}
      - {say: Pode cancelar o lembrete das plantas, new_conversation: true}
    context_device: sala_satellite
    expect_schedules: [{due: "2026-03-14 14:00", phrase: [remédio]}]
