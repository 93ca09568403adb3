# Model-labelled. Groups and exceptions.
tests:
  - turns: ["Nobody's on the lower level, so kill every light down there"]
    context_device: kitchen_satellite
    expect_changes: {light.study: {state: "off"}, light.rumpus: {state: "off"}, light.laundry: {state: "off"}}
  - turns: [Drop all the blinds in the house bar the study one]
    context_device: kitchen_satellite
    expect_changes:
      cover.b_family: {state: closed}
      cover.b_master: {state: closed}
      cover.b_nursery: {state: closed}
  - turns: [I want both ceiling fans flat out]
    context_device: kitchen_satellite
    expect_changes:
      fan.f_master: {state: "on", attributes: {percentage: 100}}
      fan.f_family: {attributes: {percentage: 100}}
