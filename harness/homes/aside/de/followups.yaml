# Model-labelled, and set aside for measuring: never train or tune on it.
# Follow-ups over two turns.
tests:
  - turns:
      - say: Mach die Jalousie im Arbeitszimmer hoch
        expect_changes:
          cover.jalousie_arbeitszimmer: {state: open}
      - Ach, mach sie doch wieder zu
    context_device: kueche_satellite
    expect_changes: {}
