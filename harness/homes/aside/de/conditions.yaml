# Model-labelled, and set aside for measuring: never train or tune on it.
# Conditions, checked now.
tests:
  - turns: ['Falls es draußen unter vier Grad hat, schalte die Tränkenheizung ein']
    context_device: kueche_satellite
    expect_changes:
      switch.trankenheizung: {state: 'on'}
