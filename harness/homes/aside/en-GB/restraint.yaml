# Model-labelled, and set aside for measuring: never train or tune on it.
# Sentences that must change nothing.
tests:
  - turns: ['My gran never put the heating on before November, you know']
    context_device: lounge_satellite
    expect_changes: {}
  - turns: ['Don''t lock the back door, the dog''s still out']
    context_device: kitchen_satellite
    expect_changes: {}
  - turns: [Put the dishwasher on]
    context_device: kitchen_satellite
    expect_changes: {}
  - turns: [Open the garage door please]
    context_device: lounge_satellite
    expect_changes: {}
  - turns: ['Who was prime minister after Churchill?']
    context_device: lounge_satellite
    expect_changes: {}
  - turns: ['No, leave the radio as it is, I like this one']
    context_device: kitchen_satellite
    expect_changes: {}
