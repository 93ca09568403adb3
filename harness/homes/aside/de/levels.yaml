# Model-labelled, and set aside for measuring: never train or tune on it.
# Levels, steps and colours.
tests:
  - turns: [Die Lampe überm Esstisch auf fünfunddreißig Prozent]
    context_device: kueche_satellite
    expect_changes:
      light.esstischlampe:
        attributes:
          brightness: {above: 87, below: 91}
  - turns: [Stehlampe ein bisschen heller bitte]
    context_device: stube_satellite
    expect_changes:
      light.stehlampe:
        attributes:
          brightness: {above: 120}
  - turns: [Stell den Streifen am Kamin auf Rot]
    context_device: stube_satellite
    expect_changes:
      light.led_streifen_kamin:
        attributes:
          hs_color: [0.0, 100.0]
    ignore_changes:
      light.led_streifen_kamin: [rgb_color, xy_color]
  - turns: [Dimm die Deckenleuchte hier mal etwas runter]
    context_device: stube_satellite
    expect_changes:
      light.deckenleuchte_wohnstube:
        attributes:
          brightness: {above: 0, below: 220}
