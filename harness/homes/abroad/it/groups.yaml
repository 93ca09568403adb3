# Model-labelled. Groups and exceptions.
tests:
  - turns: [Tira giù tutte le tapparelle di casa tranne quella della cucina]
    context_device: cucina_satellite
    expect_changes:
      cover.t_soggiorno: {state: closed}
      cover.k4027c_0d04: {state: closed}
      cover.t_studio: {state: closed}
      cover.t_cameretta: {state: closed}
  - turns: [Al primo piano spegnimi tutte quante le luci]
    context_device: cucina_satellite
    expect_changes:
      light.hue_go_caea: {state: "off"}
      light.scrivania: {state: "off"}
      light.mini_r2_b689: {state: "off"}
  - turns: ["Stacca tutti e due i condizionatori, va'"]
    context_device: cucina_satellite
    expect_changes: {climate.perfera_38d7: {state: "off"}, climate.c_camera: {state: "off"}}
