# Model-labelled. The time, dates, arithmetic, conversions and spelling. It is Friday 12 June, 13:50.
tests:
  - turns: ["¿Qué hora tienen ahora en Buenos Aires?"]
    context_device: cocina_satellite
    setup: {light.farol: {state: unavailable}, lock.trastero: {state: unavailable}}
    expect_response:
      ["8:50", "08:50", "8.50", "08.50", ocho y cincuenta, ocho cincuenta, nueve menos diez, "9 menos 10"]
    reject_response: ["13:50", "7:50", "9:50"]
  - turns: ["Ciento treinta y ocho entre cuatro, ¿a cuánto sale?"]
    context_device: cocina_satellite
    setup: {light.farol: {state: unavailable}, lock.trastero: {state: unavailable}}
    expect_response:
      ["34.5", "34,5", treinta y cuatro y medio, treinta y cuatro coma cinco, "treinta y cuatro con cinc*"]
  - turns: ["¿Me deletreas zanahoria?"]
    context_device: cocina_satellite
    setup: {light.farol: {state: unavailable}, lock.trastero: {state: unavailable}}
    expect_response:
      [Z-A-N-A-H-O-R-I-A, "Z, A, N, A, H, O, R, I, A", Z A N A H O R I A, Z. A. N. A. H. O. R. I. A,
       Z - A - N - A - H - O - R - I - A, "Z – A – N – A – H – O – R – I – A", "Z,A,N,A,H,O,R,I,A",
       Z.A.N.A.H.O.R.I.A, "zeta, a, ene, a, hache, o, erre, i, a", "zeta, a, ene, a, hache, o, ere, i, a"]
