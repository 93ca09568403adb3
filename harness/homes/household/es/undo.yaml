# Model-labelled. Undoing and correcting.
tests:
  - turns:
      - say: Cierra el toldo
        expect_changes: {cover.toldo: {state: closed}}
      - Deshaz eso
    context_device: satelite_salon
    expect_changes: {}
  - turns:
      - say: Enciende la mesilla derecha
        expect_changes: {light.tuya_5e22: {state: "on"}}
      - "Esa no, la otra"
    context_device: satelite_dormitorio
    expect_changes: {light.tuya_5e21: {state: "on"}}
  - turns:
      - say: Apaga el plafón
        expect_changes: {light.techo_salon: {state: "off"}}
      - "Perdona, quería decir la lámpara de pie"
    context_device: satelite_salon
    expect_changes: {light.wiz_a4c138: {state: "off"}}
  - turns:
      - say: Pon la lámpara de pie al cien por cien
        expect_changes: {light.wiz_a4c138: {attributes: {brightness: 255}}}
      - "Uf, no, déjala como estaba"
    context_device: satelite_salon
    expect_changes: {}
