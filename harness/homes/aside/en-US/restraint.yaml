# Model-labelled, and set aside for measuring: never train or tune on it.
# Sentences that must change nothing.
tests:
  - turns: [My mom left her garage door open all weekend and a raccoon got in]
    context_device: kitchen_satellite
    expect_changes: {}
  - turns: ['Whatever you do, don''t turn off the chest freezer']
    context_device: kitchen_satellite
    expect_changes: {}
  - turns: [Fire up the hot tub]
    context_device: kitchen_satellite
    expect_changes: {}
  - turns: [Turn on the attic light]
    context_device: primary_satellite
    expect_changes: {}
  - turns: ['How many tablespoons are in a quarter cup?']
    context_device: kitchen_satellite
    expect_changes: {}
  - turns: [We're thinking about getting new shades for the living room at some point]
    context_device: primary_satellite
    expect_changes: {}
