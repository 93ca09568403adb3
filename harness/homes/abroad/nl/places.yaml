# Model-labelled. The caller's room against a place that was said.
tests:
  - turns: ["Lichtje aan, graag"]
    context_device: slaapkamer_satellite
    expect_changes: {light.slaapkamer: {state: "on"}}
  - turns: [Doe het rolluik bij Daan even omlaag]
    context_device: slaapkamer_satellite
    expect_changes: {cover.r_daan: {state: closed}}
  - turns: [Zet de verwarming op zolder op achttien en een half]
    context_device: woonkamer_satellite
    expect_changes: {climate.v3_314a: {attributes: {temperature: 18.5}}}
