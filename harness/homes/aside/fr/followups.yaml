# Model-labelled, and set aside for measuring: never train or tune on it.
# Follow-ups over two turns.
tests:
  - turns:
      - say: Mets le plafonnier à quarante pour cent
        expect_changes:
          light.plafonnier_du_salon:
            attributes:
              brightness: {above: 100, below: 104}
      - Pareil pour le lustre
    context_device: salon_satellite
    expect_changes:
      light.plafonnier_du_salon:
        attributes:
          brightness: {above: 100, below: 104}
      light.lustre:
        attributes:
          brightness: {above: 100, below: 104}
