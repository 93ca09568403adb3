# Model-labelled. Announcements and messages to phones.
# Set aside: do not read these cases to improve the agent.
tests:
  - turns: [お風呂沸いたよってみんなに知らせて]
    context_device: shinshitsu_satellite
    expect_announcements:
      - {satellite: living_satellite, phrase: [お風呂]}
      - {satellite: shosai_satellite, phrase: [お風呂]}
    expect_response: {all: [[リビング], [書斎]]}
  - turns: [書斎に「そろそろ電気消して寝なさい」って流して]
    context_device: living_satellite
    expect_announcements: [{satellite: shosai_satellite, phrase: [寝なさい]}]
    expect_response: [書斎]
    expect_changes: {}
  - turns: [健太に、駅に着いたら電話ちょうだいって伝えといて]
    context_device: living_satellite
    expect_messages: [{to: notify.kenta_phone, phrase: [電話]}]
    expect_response: [健太]
  - turns: [梨むいたから降りておいでって2階に呼びかけて]
    context_device: living_satellite
    expect_announcements:
      - {satellite: shinshitsu_satellite, phrase: [梨]}
      - {satellite: shosai_satellite, phrase: [梨]}
    expect_response: {all: [[寝室], [書斎]]}
