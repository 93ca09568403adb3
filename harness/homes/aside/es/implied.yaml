# Model-labelled, and set aside for measuring: never train or tune on it.
# Implied wishes.
tests:
  - turns: ['Uf, el plafón este me está deslumbrando, da demasiada luz']
    context_device: dorm_satellite
    expect_changes:
      light.plafon_del_dormitorio:
        attributes:
          brightness: {above: 0, below: 200}
