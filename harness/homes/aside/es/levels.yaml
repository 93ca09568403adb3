# Model-labelled, and set aside for measuring: never train or tune on it.
# Levels, steps and colours.
tests:
  - turns: [Pon la lamparita de la mesilla al veinte por ciento]
    context_device: dorm_satellite
    expect_changes:
      light.lampara_de_la_mesita:
        state: 'on'
        attributes:
          brightness: {above: 49, below: 53}
  - turns: [Baja un pelín la lámpara de pie]
    context_device: salon_satellite
    expect_changes:
      light.lampara_de_pie:
        attributes:
          brightness: {above: 0, below: 150}
  - turns: [Ponme la luz de la piscina en verde]
    context_device: salon_satellite
    expect_changes:
      light.foco_de_la_piscina:
        state: 'on'
        attributes:
          hs_color: [120.0, 100.0]
    ignore_changes:
      light.foco_de_la_piscina: [rgb_color, xy_color]
  - turns: [El ventilador de aquí a tope]
    context_device: salon_satellite
    expect_changes:
      fan.ventilador_del_salon:
        attributes: {percentage: 100}
