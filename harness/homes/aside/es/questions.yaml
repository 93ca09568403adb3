# Model-labelled, and set aside for measuring: never train or tune on it.
# Questions about states.
tests:
  - turns: ['¿A cuánto está el agua de la piscina?']
    context_device: salon_satellite
    expect_response: ['28', veintiocho]
  - turns: ['¿Qué me queda en la lista de la compra?']
    context_device: dorm_satellite
    expect_response:
      all:
        - [Tomates]
        - [Hielo]
        - [Aceitunas]
