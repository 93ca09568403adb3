# Model-labelled. Follow-ups.
tests:
  - turns:
      - {say: "Mag het licht in de badkamer uit?", expect_changes: {light.badkamer: {state: "off"}}}
      - En in de gang
    context_device: woonkamer_satellite
    expect_changes: {light.badkamer: {state: "off"}, light.gang: {state: "off"}}
  - turns:
      - {say: Doe de gordijnen maar dicht, expect_changes: {cover.gordijn: {state: closed}}}
      - "Of nee, doe ze toch maar half open"
    context_device: woonkamer_satellite
    expect_changes: {cover.gordijn: {attributes: {current_position: 50}}}
  - turns:
      - "Hoe hard staat de badkamerventilator?"
      - Zet 'm maar voluit
    context_device: woonkamer_satellite
    expect_changes: {fan.afzuiging: {attributes: {percentage: 100}}}
