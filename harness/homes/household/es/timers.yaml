# Model-labelled. Timers on the caller's satellite.
tests:
  - turns: [Ponme un temporizador de dieciocho minutos para el arroz]
    context_device: satelite_cocina
    expect_timers: [{device: satelite_cocina, name: [arroz], minutes: 18}]
  - turns: [Reanuda el temporizador]
    context_device: satelite_salon
    timers: [{device: satelite_salon, minutes: 30, paused: true}]
    expect_timers: [{device: satelite_salon, minutes: 30}]
  - turns: [Quita el temporizador de las lentejas]
    context_device: satelite_cocina
    timers:
      - {device: satelite_cocina, name: lentejas, minutes: 35}
      - &horno {device: satelite_cocina, name: horno, minutes: 20}
    expect_timers: [*horno]
  - turns: [Cuenta atrás de media hora]
    context_device: satelite_dormitorio
    expect_timers: [{device: satelite_dormitorio, minutes: 30}]
