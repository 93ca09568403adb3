# Model-labelled. Alarms. It is Thursday 15 October, 20:00.
# Set aside: do not read these cases to improve the agent.
tests:
  - turns:
      - 明日の朝6時15分に起こして
      - clock: "2026-10-16 06:15"
        expect_ringing: [shinshitsu_satellite]
      - {say: まだ眠い、スヌーズして, new_conversation: true}
    context_device: shinshitsu_satellite
    unscored: [announcements]
    expect_ringing: []
    expect_schedules: [{due: "2026-10-16 06:24"}]
  - turns:
      - say: 平日は毎朝6時40分に目覚ましかけといて
        expect_schedules: [{due: "2026-10-16 06:40"}]
      - {say: 明日は有休だから、明日の分だけ目覚まし鳴らさないで, new_conversation: true}
    context_device: shinshitsu_satellite
    expect_schedules: [{due: "2026-10-19 06:40", repeats: true}]
  - turns:
      - say: アラーム、あした朝7時
        expect_schedules: [{due: "2026-10-16 07:00"}]
      - say: やっぱりアラームを30分早めてくれる？
        new_conversation: true
        expect_schedules: [{due: "2026-10-16 06:30"}]
      - {say: 目覚まし何時になってたっけ, new_conversation: true}
    context_device: shinshitsu_satellite
    expect_schedules: [{due: "2026-10-16 06:30"}]
    expect_response: ["6:30", "06:30", "6.30", 6時30分, 06時30分, 6時半, 六時半]
  - turns:
      - say: 明朝5時半にアラームをお願いします
        expect_schedules: [{due: "2026-10-16 05:30"}]
      - set: {assist_satellite.shosai: {state: unavailable}, assist_satellite.living: {state: unavailable}}
      - clock: "2026-10-16 05:30"
    context_device: shosai_satellite
    unscored: [announcements]
    expect_ringing: [shinshitsu_satellite]
