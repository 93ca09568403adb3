# Model-labelled. Orders to one device or scene.
tests:
  - turns: [Doe het licht op de wc eens uit]
    context_device: woonkamer_satellite
    expect_changes: {light.toilet: {state: "off"}}
  - turns: ["Brr, ik zit hier te vernikkelen, mag het wat warmer?"]
    context_device: zolder_satellite
    expect_changes: {climate.v3_314a: {attributes: {temperature: {above: 16, below: 22}}}}
  - turns: [De lamp boven de eettafel mag wel op tachtig procent]
    context_device: woonkamer_satellite
    expect_changes: {light.eettafel: {attributes: {brightness: {above: 202, below: 206}}}}
  - turns: [Leeslamp twintig procent feller graag]
    context_device: woonkamer_satellite
    expect_changes: {light.leeslamp: {attributes: {brightness: {above: 120, below: 156}}}}
  - turns: [Maak de lightstrip maar blauw]
    context_device: woonkamer_satellite
    ignore_changes: {light.hue_lightstrip_plus_3f29: [hs_color, xy_color]}
    expect_changes: {light.hue_lightstrip_plus_3f29: {state: "on", attributes: {rgb_color: [0, 0, 255]}}}
  - turns: [Zet de thermostaat in de woonkamer maar op de ecostand]
    context_device: woonkamer_satellite
    expect_changes: {climate.thermostaat: {attributes: {preset_mode: eco}}}
  - turns: [Laat de stofzuiger even een rondje doen]
    context_device: woonkamer_satellite
    expect_changes: {vacuum.l10s_ultra_757a: {state: cleaning}}
  - turns: ["Kan de tv ietsje harder? Ik versta er niks van"]
    context_device: woonkamer_satellite
    expect_changes: {media_player.tv: {attributes: {volume_level: {above: 0.2, below: 0.6}}}}
  - turns: ["Wat een rotnummer, doe de volgende maar"]
    context_device: keuken_satellite
    expect_changes: {media_player.symfonisk_4365: {attributes: {media_track: 2}}}
  - turns: ["Haal de voordeur even van het slot, de oppas staat er"]
    context_device: woonkamer_satellite
    expect_changes: {lock.smart_lock_0f2a: {state: unlocked}}
