# Model-labelled. The time, dates, arithmetic, conversions and spelling. It is Tuesday 10 February, 07:25.
tests:
  - turns: ["Hey, what's the date today?"]
    context_device: kitchen_satellite
    setup: {switch.curling: {state: unavailable}, binary_sensor.sump: {state: unavailable}}
    expect_response: {all: [[February, Feb, "2/10", "02/10", "2026-02-10"], ["10", tenth, "2026-02-10"]]}
    reject_response: [Monday, Wednesday]
  - turns: ["What's an eighteen percent tip on sixty-five bucks?"]
    context_device: kitchen_satellite
    setup: {switch.curling: {state: unavailable}, binary_sensor.sump: {state: unavailable}}
    expect_response:
      ["11.7", "11,7", "11.70", "11,70", eleven seventy, eleven point seven, eleven dollars and seventy,
       "11 dollars and 70"]
  - turns: ["Four twenty-five Fahrenheit is what in Celsius?"]
    context_device: kitchen_satellite
    setup: {switch.curling: {state: unavailable}, binary_sensor.sump: {state: unavailable}}
    expect_response: ["218", "218.3*", "218,3*", two hundred eighteen, two hundred and eighteen]
  - turns: ["How do you spell restaurant again?"]
    context_device: kitchen_satellite
    setup: {switch.curling: {state: unavailable}, binary_sensor.sump: {state: unavailable}}
    expect_response:
      [R-E-S-T-A-U-R-A-N-T, "R, E, S, T, A, U, R, A, N, T", R E S T A U R A N T,
       R. E. S. T. A. U. R. A. N. T, R - E - S - T - A - U - R - A - N - T,
       "R – E – S – T – A – U – R – A – N – T", "R,E,S,T,A,U,R,A,N,T", R.E.S.T.A.U.R.A.N.T]
