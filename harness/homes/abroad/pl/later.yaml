# Model-labelled. Orders for later, reminders, alarms and timers. It is Tuesday 20 October, 17:30.
tests:
  - turns:
      - {say: Za kwadrans zgaś lampkę Zosi, expect_schedules: [{due: "2026-10-20 17:45"}]}
      - {clock: "2026-10-20 17:45"}
    context_device: kuchnia_satellite
    expect_changes: {light.zosia_lampka: {state: "off"}}
  - turns:
      - {say: Jutro o wpół do siódmej rano włącz mi ekspres, expect_schedules: [{due: "2026-10-21 06:30"}]}
      - {clock: "2026-10-21 06:30"}
    context_device: sypialnia_satellite
    expect_changes: {switch.ekspres: {state: "on"}}
  - turns:
      - say: "Przypomnij mi o dwudziestej, żebym rozwiesił pranie"
        expect_schedules: [{due: "2026-10-20 20:00", phrase: ["prani*"]}]
      - {clock: "2026-10-20 20:00"}
    context_device: kuchnia_satellite
    expect_announcements: [{satellite: kuchnia_satellite, phrase: ["prani*"]}]
  - turns:
      - {say: Obudź mnie jutro za dziesięć szósta rano, expect_schedules: [{due: "2026-10-21 05:50"}]}
      - {clock: "2026-10-21 05:50"}
    context_device: sypialnia_satellite
    expect_announcements: [{satellite: sypialnia_satellite}]
  - turns: [Odlicz mi dwanaście minut na pierogi]
    context_device: kuchnia_satellite
    expect_timers: [{device: kuchnia_satellite, minutes: 12}]
  - turns: ["Ziemniaki już doszły, skasuj ich minutnik"]
    context_device: kuchnia_satellite
    timers:
      - {device: kuchnia_satellite, name: ziemniaki, minutes: 20}
      - {device: kuchnia_satellite, name: sernik, minutes: 55}
    expect_timers: [{device: kuchnia_satellite, name: [sernik], minutes: 55}]
