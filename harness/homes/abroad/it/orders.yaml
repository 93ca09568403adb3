# Model-labelled. Orders to one device or scene.
tests:
  - turns: ["Mi accendi la macchinetta del caffè, per cortesia?"]
    context_device: cucina_satellite
    expect_changes: {switch.caffe: {state: "on"}}
  - turns: ["Qui si muore di caldo, fai un po' più fresco"]
    context_device: soggiorno_satellite
    expect_changes: {climate.perfera_38d7: {attributes: {temperature: {above: 19, below: 26}}}}
  - turns: [La piantana mettimela a un quarto]
    context_device: soggiorno_satellite
    expect_changes: {light.piantana: {attributes: {brightness: {above: 62, below: 66}}}}
  - turns: [Fai diventare rossa la luce della cameretta]
    context_device: cucina_satellite
    ignore_changes: {light.hue_go_caea: [hs_color, xy_color]}
    expect_changes: {light.hue_go_caea: {attributes: {rgb_color: [255, 0, 0]}}}
  - turns: [Il condizionatore in camera da letto passalo in deumidificazione]
    context_device: cucina_satellite
    expect_changes: {climate.c_camera: {state: dry}}
  - turns: ["Basta pulire, rimanda il robottino alla base"]
    context_device: cucina_satellite
    setup: {vacuum.robot: {state: cleaning}}
    expect_changes: {vacuum.robot: {state: returning}}
  - turns: [Alza un pelo la musica che non si sente niente]
    context_device: cucina_satellite
    expect_changes: {media_player.one_3245: {attributes: {volume_level: {above: 0.3, below: 0.7}}}}
  - turns: [Togli l'audio alla tele un attimo]
    context_device: soggiorno_satellite
    expect_changes: {media_player.oled55c2_4676: {attributes: {is_volume_muted: true, volume_level: 0}}}
  - turns: ["C'è il corriere, aprigli il cancello"]
    context_device: cucina_satellite
    expect_changes: {cover.cancello: {state: open}}
  - turns: [La lampada della scrivania la vorrei con una luce più calda]
    context_device: studio_satellite
    ignore_changes: {light.scrivania: [hs_color, rgb_color, xy_color]}
    expect_changes: {light.scrivania: {attributes: {color_temp_kelvin: {above: 2100, below: 4000}}}}
