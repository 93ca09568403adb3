# Model-labelled, and set aside for measuring: never train or tune on it.
# Heating and cooling.
tests:
  - turns: [Set the upstairs AC to seventy-two]
    context_device: primary_satellite
    expect_changes:
      climate.nest_learning_thermostat_upstairs:
        attributes: {temperature: 72}
  - turns: [Knock the main floor thermostat down three degrees]
    context_device: kitchen_satellite
    expect_changes:
      climate.ecobee_main_floor_thermostat:
        attributes: {temperature: 71}
  - turns: [Switch the Nest over to heat]
    context_device: kitchen_satellite
    expect_changes:
      climate.nest_learning_thermostat_upstairs: {state: heat}
