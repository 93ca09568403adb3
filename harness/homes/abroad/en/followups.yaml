# Model-labelled. Follow-ups.
tests:
  - turns:
      - say: Bring the pendants up to seventy
        expect_changes: {light.pendants: {attributes: {brightness: {above: 176, below: 180}}}}
      - Same for the arc lamp
    context_device: kitchen_satellite
    expect_changes:
      light.pendants: {attributes: {brightness: {above: 176, below: 180}}}
      light.arc: {state: "on", attributes: {brightness: {above: 176, below: 180}}}
  - turns:
      - {say: Pause the telly a tick, expect_changes: {media_player.kd_65x85_4676: {state: paused}}}
      - Actually just switch it off
    context_device: family_satellite
    expect_changes: {media_player.kd_65x85_4676: {state: "off"}}
  - turns:
      - "Did I leave the garage door up?"
      - Ugh. Shut it then
    context_device: kitchen_satellite
    expect_changes: {cover.roller: {state: closed}}
