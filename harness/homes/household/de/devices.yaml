# Model-labelled. Presets, modes, selects and kelvin.
tests:
  - turns: [Stell die Heizung auf Eco]
    expect_changes: {climate.heizung: {attributes: {preset_mode: eco}}}
  - turns: [Den Luftbefeuchter bitte in den Schlafmodus]
    expect_changes: {humidifier.levoit_61aa: {attributes: {mode: sleep}}}
  - turns: [Schalt die Wallbox auf Überschuss um]
    expect_changes: {select.wallbox_lademodus: {state: Überschuss}}
  - turns: [Spiegelleuchte auf fünftausend Kelvin]
    ignore_changes: {light.spiegel: [hs_color, rgb_color, xy_color]}
    expect_changes: {light.spiegel: {attributes: {color_temp_kelvin: 5000}}}
