# Model-labelled, and set aside for measuring: never train or tune on it.
# Questions about states.
tests:
  - turns: ['Il fait combien sur le balcon ?']
    context_device: salon_satellite
    expect_response: ['11', onze]
  - turns: ['Le radiateur de Léo, il est réglé sur combien ?']
    context_device: cuisine_satellite
    expect_response: ['18', dix-huit]
