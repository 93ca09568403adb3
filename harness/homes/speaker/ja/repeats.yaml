# Model-labelled. Orders that repeat. It is Thursday 15 October, 20:00.
# Set aside: do not read these cases to improve the agent.
tests:
  - turns:
      - say: 月曜から金曜まで、朝6時に足元ヒーターが入るようにして
        expect_schedules: [{due: "2026-10-16 06:00", phrase: [足元ヒーター]}]
      - clock: "2026-10-16 06:00"
    context_device: shinshitsu_satellite
    expect_changes: {switch.ashimoto_heater: {state: "on"}}
    expect_schedules: [{due: "2026-10-19 06:00", phrase: [足元ヒーター], repeats: true}]
  - turns:
      - say: これから毎日、日の入りに門灯つけて
        expect_schedules: [{phrase: [門灯]}]
      - {say: 毎日やるように頼んであること、何があったっけ？, new_conversation: true}
    context_device: living_satellite
    expect_response: [門灯]
    expect_schedules: [{phrase: [門灯], repeats: true}]
  - turns:
      - say: 洗濯機が終わるたびに声かけて
        expect_schedules: [{due: null}]
      - set: {sensor.sentakuki: {state: finished}}
        expect_announcements: [{satellite: living_satellite}]
        expect_schedules: [{due: null}]
      - set: {sensor.sentakuki: {state: running}}
      - set: {sensor.sentakuki: {state: finished}}
    context_device: living_satellite
    expect_announcements: [{satellite: living_satellite}, {satellite: living_satellite}]
    expect_schedules: [{due: null}]
  - turns:
      - say: 毎朝7時にコーヒーメーカーをオン
        expect_schedules: [{due: "2026-10-16 07:00", phrase: [コーヒーメーカー]}]
      - say: 毎朝のコーヒーメーカー、しばらくお休みにして
        new_conversation: true
        expect_schedules: []
      - {say: 止めてたコーヒーメーカーの予定、また再開して, new_conversation: true}
    context_device: living_satellite
    expect_schedules: [{due: "2026-10-16 07:00", phrase: [コーヒーメーカー], repeats: true}]
