# Model-labelled. History, forecasts and calendars. It is Wednesday 7 October, 21:10.
tests:
  - turns: ["玄関のドアが最後に開いたのって何時ごろ？"]
    context_device: living_satellite
    setup: {lock.katteguchi: {state: unavailable}}
    expect_response: ["18:37", "6:37", "18時37分*", "6時37分*", "六時三十七分*", "2時間*"]
    reject_response: ["7:50", "07:50", "7時50分*"]
  - turns: ["土曜日って何か予定入ってたっけ？"]
    context_device: living_satellite
    setup: {lock.katteguchi: {state: unavailable}}
    expect_response: ["運動会*"]
    reject_response: ["歯医者*", "町内会*"]
  - turns: ["明日、傘持ってったほうがいい？"]
    context_device: living_satellite
    setup: {lock.katteguchi: {state: unavailable}}
    expect_response: ["雨*", "はい*", 降水確率は90]
    reject_response: ["晴れ*", "必要ありません*", "雨は降りません*"]
