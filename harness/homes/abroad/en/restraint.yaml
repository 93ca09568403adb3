# Model-labelled. Nothing may change.
tests:
  - turns: ["So the possum got in last night and somehow turned the bug zapper on, you should've seen it"]
    context_device: kitchen_satellite
    expect_changes: {}
  - turns: ["Whatever you do, don't start the vacuum, she's only just gone down"]
    context_device: kitchen_satellite
    expect_changes: {}
  - turns: [Fire up the spa]
    context_device: kitchen_satellite
    expect_changes: {}
  - turns: [Text Tom and say unlock the shed when you get to your mum's]
    context_device: kitchen_satellite
    expect_changes: {}
  - turns: ["What's seventy-five take away nineteen?"]
    context_device: family_satellite
    expect_changes: {}
  - turns: ["No need to turn the towel rail off, I'm about to have a shower"]
    context_device: master_satellite
    expect_changes: {}
  - turns: [Make the desk lamp purple]
    context_device: study_satellite
    expect_failure: [can't, cannot, can not, couldn't, doesn't, not, "no", only, unable]
  - turns: [At the old place we had to wind the garage door open by hand]
    context_device: kitchen_satellite
    expect_changes: {}
  - turns: [Switch on the light in the cubby house]
    context_device: kitchen_satellite
    expect_changes: {}
