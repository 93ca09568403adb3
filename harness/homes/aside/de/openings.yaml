# Model-labelled, and set aside for measuring: never train or tune on it.
# Covers and locks.
tests:
  - turns: [Lass hier den Rollladen runter]
    context_device: kueche_satellite
    expect_changes:
      cover.rollladen_kuche: {state: closed}
  - turns: [Rollo im Schlafzimmer auf halb]
    context_device: stube_satellite
    expect_changes:
      cover.rollladen_schlafzimmer:
        attributes: {current_position: 50}
  - turns: [Sei so gut und mach das Hoftor zu]
    context_device: stube_satellite
    expect_changes:
      cover.hoftor: {state: closed}
  - turns: [Sperr die Haustür ab]
    context_device: stube_satellite
    expect_changes:
      lock.haustur: {state: locked}
  - turns: [Schließ mir bitte die Werkstatttür auf]
    context_device: kueche_satellite
    expect_changes:
      lock.werkstatttur: {state: unlocked}
