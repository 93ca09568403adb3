# Model-labelled. Orders to one device or scene.
tests:
  - turns: ["Weź zgaś w łazience, bo znowu ktoś zostawił"]
    context_device: kuchnia_satellite
    expect_changes: {light.lazienka: {state: "off"}}
  - turns: ["Ale tu ciemno, własnych notatek nie widzę"]
    context_device: gabinet_satellite
    expect_changes: {light.tradfri_e27_3586: {state: "on"}}
  - turns: [Żyrandol tak na trzydzieści pięć procent poproszę]
    context_device: salon_satellite
    expect_changes: {light.zyrandol: {attributes: {brightness: {above: 87, below: 91}}}}
  - turns: [Podkręć grzejnik w sypialni o dwa stopnie]
    context_device: kuchnia_satellite
    expect_changes: {climate.ally_b493: {attributes: {temperature: 20}}}
  - turns: [Zrób mi te ledy na niebiesko]
    context_device: salon_satellite
    ignore_changes: {light.h6159_868a: [hs_color, xy_color]}
    expect_changes: {light.h6159_868a: {attributes: {rgb_color: [0, 0, 255]}}}
  - turns: ["Puść odkurzacz, niech sobie pojeździ"]
    context_device: kuchnia_satellite
    expect_changes: {vacuum.s7_8153: {state: cleaning}}
  - turns: ["Ścisz trochę ten telewizor, głowa mi pęka"]
    context_device: salon_satellite
    expect_changes: {media_player.qe55_4676: {attributes: {volume_level: {above: 0, below: 0.3}}}}
  - turns: [Opuść roletę u Zosi do połowy]
    context_device: kuchnia_satellite
    expect_changes: {cover.r_zosia: {attributes: {current_position: 50}}}
  - turns: ["Otwórz no garaż, tata już podjeżdża"]
    context_device: kuchnia_satellite
    expect_changes: {cover.brama: {state: open}}
  - turns: [No to odpalamy seans filmowy]
    context_device: salon_satellite
    ignore_changes: {scene.seans: null}
    expect_changes:
      light.zyrandol: {state: "off"}
      light.stojaca: {state: "on", attributes: {brightness: 51}}
