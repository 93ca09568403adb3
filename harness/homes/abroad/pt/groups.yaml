# Model-labelled. Groups and exceptions.
tests:
  - turns: ["Levanta todas as persianas da casa, menos a das crianças"]
    context_device: sala_satellite
    expect_changes: {cover.p_sala: {state: open}, cover.p_suite: {state: open}}
  - turns: [Apaga tudo quanto é luz lá no andar de cima]
    context_device: sala_satellite
    expect_changes:
      light.ts0601_f136: {state: "off"}
      light.smart_rgb_047c: {state: "off"}
      light.banheiro: {state: "off"}
  - turns: [Tranca as duas portas pra mim]
    context_device: sala_satellite
    expect_changes: {lock.ifr_7000_d13c: {state: locked}, lock.fundos: {state: locked}}
