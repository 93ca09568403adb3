# Model-labelled. Scripts and scenes. It is Wednesday 13 May, 14:00.
tests:
  - turns: [Blink the office lamp three times]
    context_device: kitchen_satellite
    expect_scripts: [{script: script.1715003412, arguments: {light: light.bulb_7f3a, times: 3}}]
  - turns: ["Dad can't find his phone, make it ring"]
    context_device: kitchen_satellite
    expect_scripts: [{script: script.ring_phone, arguments: {phone: {device: dads_phone}, message: null}}]
  - turns: [Book the cleaner for a deep clean of the living room tomorrow at half past nine in the morning]
    context_device: kitchen_satellite
    expect_scripts:
      - script: script.book_cleaner
        arguments: {room: lounge, date: "2026-05-14", time: "09:30", level: deep, note: null}
  - turns: [Get the cleaner to come and do the garage on Friday at 2 pm]
    context_device: kitchen_satellite
    expect_scripts: [{script: script.book_cleaner, arguments: {room: garage, date: "2026-05-15", time: "14:00"}}]
    expect_failure: ["couldn't", "can't", cannot, "didn't", "doesn't", not, unable, "fail*", error, wrong]
  - turns: ["Did anyone book the cleaner for the kitchen tomorrow at ten?"]
    context_device: kitchen_satellite
    expect_changes: {}
  - turns: ["Let's have snug mode"]
    context_device: kitchen_satellite
    ignore_changes: {scene.1714820355: null}
    expect_changes:
      light.lounge_ceiling: {state: "off"}
      light.0x00158d0004a1: {state: "on", attributes: {brightness: 77}}
