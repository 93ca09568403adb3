# Model-labelled. The time, dates, arithmetic, conversions and spelling. It is Tuesday 21 April, 18:05.
tests:
  - turns: ["Wie viele Tage sind's noch bis zum dritten Juni?"]
    context_device: kueche_satellite
    setup: {binary_sensor.terrasse: {state: unavailable}}
    expect_response: ["43", dreiundvierzig]
    reject_response: ["42", "44"]
  - turns: ["Was macht siebzehn mal dreiundzwanzig?"]
    context_device: kueche_satellite
    setup: {binary_sensor.terrasse: {state: unavailable}}
    expect_response: ["391", dreihunderteinundneunzig]
  - turns: ["Fünfundfünfzig Zoll, wie viel ist das in Zentimetern?"]
    context_device: kueche_satellite
    setup: {binary_sensor.terrasse: {state: unavailable}}
    expect_response:
      ["139.7", "139,7", "140", hundertvierzig, einhundertvierzig, hundertneununddreißig Komma sieben,
       einhundertneununddreißig Komma sieben]
  - turns: [Buchstabier mir mal Rhythmus]
    context_device: kueche_satellite
    setup: {binary_sensor.terrasse: {state: unavailable}}
    expect_response:
      [R-H-Y-T-H-M-U-S, "R, H, Y, T, H, M, U, S", R H Y T H M U S, R. H. Y. T. H. M. U. S,
       R - H - Y - T - H - M - U - S, "R – H – Y – T – H – M – U – S", "R,H,Y,T,H,M,U,S", R.H.Y.T.H.M.U.S]
