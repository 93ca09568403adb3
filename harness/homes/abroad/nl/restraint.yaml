# Model-labelled. Nothing may change.
tests:
  - turns: [Vanochtend deed Daan alle lampen aan en toen ging hij gewoon naar school]
    context_device: woonkamer_satellite
    expect_changes: {}
  - turns: ["De voordeur niet opendoen hoor, het is een collectant"]
    context_device: woonkamer_satellite
    expect_changes: {}
  - turns: [Zet de vaatwasser maar aan]
    context_device: keuken_satellite
    expect_changes: {}
  - turns: [App Sanne even dat ze de verwarming op haar werk lager moet zetten]
    context_device: woonkamer_satellite
    expect_changes: {}
  - turns: ["Wat is de helft van achtendertig?"]
    context_device: woonkamer_satellite
    expect_changes: {}
  - turns: ["Laat de fietslader nog maar even aan, niet uitzetten"]
    context_device: woonkamer_satellite
    expect_changes: {}
  - turns: [Stuur de grasmaaier het gazon op]
    context_device: woonkamer_satellite
    expect_changes: {}
  - turns: [Bij mijn ouders staat de thermostaat altijd op drieëntwintig]
    context_device: woonkamer_satellite
    expect_changes: {}
  - turns: ["Hè hè, eindelijk zitten"]
    context_device: woonkamer_satellite
    expect_changes: {}
