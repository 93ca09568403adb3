# Model-labelled, and set aside for measuring: never train or tune on it.
# Groups and places.
tests:
  - turns: [Släck alla lampor där uppe på övervåningen]
    context_device: kok_satellite
    expect_changes:
      light.taklampa_sovrum: {state: 'off'}
      light.ebbas_ljusslinga: {state: 'off'}
      light.spegelbelysning: {state: 'off'}
  - turns: [Släck lamporna här inne]
    context_device: vard_satellite
    expect_changes:
      light.taklampa_vardagsrum: {state: 'off'}
      light.fonsterlampor: {state: 'off'}
      light.laslampa: {state: 'off'}
