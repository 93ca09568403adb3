# Model-labelled, and set aside for measuring: never train or tune on it.
# Heating and cooling.
tests:
  - turns: [Whack the central heating up to twenty-one]
    context_device: lounge_satellite
    expect_changes:
      climate.central_heating:
        attributes: {temperature: 21}
  - turns: [Nudge the central heating down half a degree]
    context_device: kitchen_satellite
    expect_changes:
      climate.central_heating:
        attributes: {temperature: 18.5}
  - turns: [Put the radiator on in the conservatory]
    context_device: kitchen_satellite
    expect_changes:
      climate.conservatory_radiator: {state: heat}
  - turns: ['Right, central heating off']
    context_device: lounge_satellite
    expect_changes:
      climate.central_heating: {state: 'off'}
