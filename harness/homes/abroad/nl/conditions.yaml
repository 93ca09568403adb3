# Model-labelled. Conditions that are checked now.
tests:
  - turns: ["Mocht er nu ergens een raam openstaan, zet dan de radiator op zolder uit"]
    context_device: woonkamer_satellite
    expect_changes: {climate.v3_314a: {state: "off"}}
  - turns: ["Kijk even of alle ramen dicht zijn, zo ja, dan mag de woonkamer op eenentwintig graden"]
    context_device: woonkamer_satellite
    expect_changes: {}
  - turns: ["Als de accu van de bakfiets nu boven de tachtig procent zit, zet de fietslader dan uit"]
    context_device: woonkamer_satellite
    expect_changes: {switch.plug_s_d578: {state: "off"}}
  - turns: ["Vriest het buiten op dit moment? Zo ja, zet dan de elektrische deken aan"]
    context_device: woonkamer_satellite
    expect_changes: {}
