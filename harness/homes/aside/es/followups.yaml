# Model-labelled, and set aside for measuring: never train or tune on it.
# Follow-ups over two turns.
tests:
  - turns:
      - say: Baja del todo la persiana del dormitorio
        expect_changes:
          cover.persiana_del_dormitorio: {state: closed}
      - Y la de Lucía también
    context_device: dorm_satellite
    expect_changes:
      cover.persiana_del_dormitorio: {state: closed}
      cover.persiana_de_lucia: {state: closed}
