# Model-labelled. Orders for later, reminders, alarms and timers. It is Monday 19 January, 18:40.
tests:
  - turns:
      - say: Zet vanavond om half elf de elektrische deken aan
        expect_schedules: [{due: "2026-01-19 22:30"}]
      - {clock: "2026-01-19 22:30"}
    context_device: woonkamer_satellite
    expect_changes: {switch.deken: {state: "on"}}
  - turns:
      - {say: "Zodra de wasmachine klaar is, mag het licht op zolder aan", expect_schedules: [{due: null}]}
      - {set: {binary_sensor.wasmachine: {state: "off"}}}
    context_device: woonkamer_satellite
    expect_changes: {light.rb_279_t_4470: {state: "on"}}
  - turns:
      - say: Help me over anderhalf uur herinneren dat de kliko aan de straat moet
        expect_schedules: [{due: "2026-01-19 20:10", phrase: [kliko]}]
      - {clock: "2026-01-19 20:10"}
    context_device: woonkamer_satellite
    expect_announcements: [{satellite: woonkamer_satellite, phrase: [kliko]}]
  - turns:
      - say: Maak me morgenochtend om tien voor half zeven wakker
        expect_schedules: [{due: "2026-01-20 06:20"}]
      - {clock: "2026-01-20 06:20"}
    context_device: slaapkamer_satellite
    expect_announcements: [{satellite: slaapkamer_satellite}]
  - turns: ["Kookwekkertje van een kwartier, graag"]
    context_device: keuken_satellite
    expect_timers: [{device: keuken_satellite, minutes: 15}]
  - turns: [Zet de timer heel even op pauze]
    context_device: keuken_satellite
    timers: [{device: keuken_satellite, minutes: 25}]
    expect_timers: [{device: keuken_satellite, minutes: 25, paused: true}]
