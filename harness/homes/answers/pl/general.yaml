# Model-labelled. The time, dates, arithmetic, conversions and spelling. It is Saturday 23 May, 11:40.
tests:
  - turns: ["Za ile dni będzie piętnasty sierpnia?"]
    context_device: kuchnia_satellite
    setup: {binary_sensor.furtka: {state: unavailable}}
    expect_response: ["84", osiemdziesiąt cztery]
    reject_response: ["83", "85"]
  - turns: ["Ile wyjdzie trzysta dwanaście odjąć osiemdziesiąt siedem?"]
    context_device: kuchnia_satellite
    setup: {binary_sensor.furtka: {state: unavailable}}
    expect_response: ["225", dwieście dwadzieścia pięć]
  - turns: ["Sto sześćdziesiąt funtów to ile kilo?"]
    context_device: kuchnia_satellite
    setup: {binary_sensor.furtka: {state: unavailable}}
    expect_response:
      ["72,6", "72.6", "72,57*", "72.57*", "73", siedemdziesiąt trzy, siedemdziesiąt dwa przecinek]
  - turns: [Przeliteruj mi słowo herbata]
    context_device: kuchnia_satellite
    setup: {binary_sensor.furtka: {state: unavailable}}
    expect_response:
      [H-E-R-B-A-T-A, "H, E, R, B, A, T, A", H E R B A T A, H. E. R. B. A. T. A, H - E - R - B - A - T - A,
       "H – E – R – B – A – T – A", "H,E,R,B,A,T,A", H.E.R.B.A.T.A]
