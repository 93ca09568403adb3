# Model-labelled. Forecasts, scored by the answer. It is Wednesday 13 May, 14:00, sunny and 20 degrees.
tests:
  - turns: ["What's the weather doing tomorrow?"]
    expect_response: ["rain*", "shower*", wet]
    reject_response: [sunny, no rain]
  - turns: ["How warm is it going to get on Saturday?"]
    expect_response: [24, twenty-four]
  - turns: ["What will the temperature be at nine tonight?"]
    expect_response: [11, eleven]
  - turns: ["What time does the rain start tomorrow?"]
    expect_response: ["15:00", 3 pm, 3pm, 3 p.m., "3:00", three, "3 o'clock", 3 in the afternoon]
  - turns:
      - say: "What's the forecast for Friday?"
        expect_response: ["cloud*", overcast]
      - "And Sunday?"
    expect_response: ["thunder*", lightning, "storm*"]
  - turns: ["Which day will be the warmest over the next few days?"]
    expect_response: [Saturday]
