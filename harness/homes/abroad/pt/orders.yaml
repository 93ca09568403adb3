# Model-labelled. Orders to one device or scene.
tests:
  - turns: ["O café já passou, pode desligar a cafeteira"]
    context_device: cozinha_satellite
    expect_changes: {switch.cafeteira: {state: "off"}}
  - turns: ["Tô congelando aqui, dá uma subida na temperatura"]
    context_device: suite_satellite
    expect_changes: {climate.dual_inverter_eae4: {attributes: {temperature: {above: 20, below: 26}}}}
  - turns: ["Deixa o lustre pela metade, vai"]
    context_device: sala_satellite
    expect_changes: {light.lustre: {attributes: {brightness: {above: 125, below: 129}}}}
  - turns: ["Dá uma diminuída nessa luz, tá forte demais"]
    context_device: suite_satellite
    expect_changes: {light.ts0601_f136: {attributes: {brightness: {above: 0, below: 178}}}}
  - turns: [Bota a lâmpada das crianças no vermelho]
    context_device: sala_satellite
    ignore_changes: {light.smart_rgb_047c: [hs_color, xy_color]}
    expect_changes: {light.smart_rgb_047c: {attributes: {rgb_color: [255, 0, 0]}}}
  - turns: [Muda o ar da sala pra só ventilar]
    context_device: sala_satellite
    expect_changes: {climate.ar_sala: {state: fan_only}}
  - turns: [Dá uma pausa no robozinho que eu vou passar com o balde]
    context_device: sala_satellite
    setup: {vacuum.robo: {state: cleaning}}
    expect_changes: {vacuum.robo: {state: paused}}
  - turns: [Põe o volume da televisão em quinze por cento]
    context_device: sala_satellite
    expect_changes: {media_player.55p635_4676: {attributes: {volume_level: 0.15}}}
  - turns: ["Abre o portão aí pra mim, por gentileza"]
    context_device: sala_satellite
    expect_changes: {cover.portao: {state: open}}
  - turns: [Pode ativar a hora da soneca]
    context_device: sala_satellite
    ignore_changes: {scene.soneca: null}
    expect_changes: {light.smart_rgb_047c: {state: "off"}, fan.vent_criancas: {state: "on"}}
