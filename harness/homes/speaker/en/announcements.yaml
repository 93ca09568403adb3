# Model-labelled. Announcements and messages to phones.
# Set aside: do not read these cases to improve the agent.
tests:
  - turns: ["Let the whole house know the lasagne's on the table"]
    context_device: kitchen_satellite
    expect_announcements:
      - {satellite: lounge_satellite, phrase: [lasagne]}
      - {satellite: bedroom_satellite, phrase: [lasagne]}
      - {satellite: study_satellite, phrase: [lasagne]}
    expect_response: {all: [[lounge], [bedroom], [study]]}
  - turns: ["Shout upstairs that the taxi's outside"]
    context_device: lounge_satellite
    expect_announcements:
      - {satellite: bedroom_satellite, phrase: [taxi]}
      - {satellite: study_satellite, phrase: [taxi]}
    expect_response: {all: [[bedroom], [study]]}
  - turns: ["Tell Callum to lock the back door when he gets in"]
    context_device: bedroom_satellite
    setup: {lock.back_door: {state: unlocked}}
    expect_messages: [{to: notify.callum_phone, phrase: [back door]}]
    expect_response: ["Callum*"]
    expect_changes: {}
  - turns: ["Send Morag a message saying we'll be twenty minutes late"]  # Nobody here has that name.
    context_device: kitchen_satellite
    expect_messages: []
    expect_announcements: []
    expect_changes: {}
