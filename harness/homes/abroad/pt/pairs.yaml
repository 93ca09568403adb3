# Model-labelled. Two targets in one sentence.
tests:
  - turns: [Apaga a luz da varanda e a da área de serviço também]
    context_device: sala_satellite
    expect_changes: {light.varanda: {state: "off"}, light.mini_3255: {state: "off"}}
  - turns: [Desliga a tevê e acende o abajur]
    context_device: sala_satellite
    expect_changes: {media_player.55p635_4676: {state: "off"}, light.abajur: {state: "on"}}
