# Model-labelled. The caller's room against a place that was said.
tests:
  - turns: ["Desliga esse ventilador, os papéis tão voando"]
    context_device: escritorio_satellite
    expect_changes: {fan.vent_escritorio: {state: "off"}}
  - turns: [Liga o ventilador lá no quarto das crianças]
    context_device: escritorio_satellite
    expect_changes: {fan.vent_criancas: {state: "on"}}
  - turns: [Coloca o ar da suíte em vinte e dois]
    context_device: sala_satellite
    expect_changes: {climate.dual_inverter_eae4: {attributes: {temperature: 22}}}
