# Model-labelled, and set aside for measuring: never train or tune on it.
# Timers.
tests:
  - turns: [Ponme un temporizador de once minutos para los huevos]
    context_device: salon_satellite
    expect_timers:
      - device: salon_satellite
        name: [huevos]
        minutes: 11
