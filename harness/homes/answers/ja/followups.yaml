# Model-labelled. Follow-ups.
tests:
  - turns:
      - {say: "寝室は今何度？", expect_response: ["22.5", "22,5", "二十二点五*"]}
      - "じゃあ子供部屋は？"
    context_device: living_satellite
    setup: {lock.katteguchi: {state: unavailable}}
    expect_response: ["23.8", "23,8", "二十三点八*"]
    reject_response: ["22.5", "22,5"]
