# Model-labelled. The caller's room against a place that was said.
tests:
  - turns: [Bit of fan would be nice]
    context_device: master_satellite
    expect_changes: {fan.f_master: {state: "on", attributes: {percentage: {above: 0, below: 101}}}}
  - turns: [Pull the blind down in the nursery for me]
    context_device: master_satellite
    expect_changes: {cover.b_nursery: {state: closed}}
  - turns: ["Kids have left the lights going in the rumpus, switch them off"]
    context_device: study_satellite
    expect_changes: {light.rumpus: {state: "off"}}
