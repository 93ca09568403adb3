# The built-in prompts. Slow machines may reach only the first of each workload.
short:
  prompts:
    - How long should I boil an egg for a runny yolk?
    - Why does bread go stale faster in the fridge?
    - What is the difference between a kilowatt and a kilowatt-hour?

voice:
  system: |-
    You control a smart home. Use a tool to act.
    Kitchen: Counter Lights, Extractor Fan
    Study: Reading Lamp, Radiator
    Hall: Porch Light
  tools:
    - type: function
      function:
        name: switch
        description: Turn a device on or off
        parameters:
          type: object
          properties:
            name: {type: string, enum: [Counter Lights, Extractor Fan, Reading Lamp, Porch Light]}
            state: {type: string, enum: ["on", "off"]}
          required: [name, state]
    - type: function
      function:
        name: set_temperature
        description: Set a heater, in degrees Celsius
        parameters:
          type: object
          properties:
            name: {type: string, enum: [Radiator]}
            degrees: {type: integer}
          required: [name, degrees]
  prompts:
    - Switch the reading lamp on.
    - Set the study radiator to 19 degrees.
    - We have finished cooking, so turn the extractor fan off.

prose:
  prompts:
    - Write a long bedtime story about a lighthouse keeper who collects lost kites.
    - Describe, in several paragraphs, how a garden changes from March to November.
    - Write an essay on why some towns grow up around river crossings.

summary:
  prompts:
    - >-
      Summarise this notice. The water supply to the north side of the street will be off on
      Tuesday from nine until two, while a leaking valve is replaced. Fill a kettle beforehand, and
      do not run a washing machine or dishwasher. When the supply returns, let the cold tap run
      until the water is clear.
    - >-
      Summarise this log. The heating came on at six and reached 20 degrees by half past seven.
      The back door was open for twelve minutes at noon, and the kitchen fell to 17 degrees. The
      solar panels made 9 kWh, of which 4 kWh charged the battery. The freezer sensor reported a
      low battery twice in the evening.
    - >-
      Summarise this message. Your bicycle is ready to collect. We replaced the chain and both
      brake cables, and straightened the rear wheel. The front tyre is worn but should last until
      spring. The shop is open until six on weekdays and until one on Saturday, and we can keep
      the bicycle for ten days.
