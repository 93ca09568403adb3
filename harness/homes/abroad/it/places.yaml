# Model-labelled. The caller's room against a place that was said.
tests:
  - turns: ["Su la tapparella, tutta"]
    context_device: studio_satellite
    expect_changes: {cover.t_studio: {attributes: {current_position: 100}}}
  - turns: [Metti ventiquattro gradi in salotto]
    context_device: camera_satellite
    expect_changes: {climate.perfera_38d7: {attributes: {temperature: 24}}}
  - turns: ["È rimasta accesa la luce in bagno, la spegni?"]
    context_device: studio_satellite
    expect_changes: {light.mini_r2_b689: {state: "off"}}
