# Model-labelled. The time, dates, arithmetic, conversions and spelling. It is Thursday 17 September, 20:35.
tests:
  - turns: ["What sort of time is it over in Tokyo?"]
    context_device: kitchen_satellite
    setup: {switch.pond: {state: unavailable}, binary_sensor.shed: {state: unavailable}}
    expect_response: ["4:35", "04:35", "4.35", "04.35", four thirty-five, twenty-five to five]
    reject_response: ["20:35", "8:35", "4:35 pm", "16:35"]
  - turns: ["How many days have we got till Christmas Day?"]
    context_device: kitchen_satellite
    setup: {switch.pond: {state: unavailable}, binary_sensor.shed: {state: unavailable}}
    expect_response: ["99", ninety-nine]
    reject_response: ["98", "100"]
  - turns: ["Twenty-six miles, what's that in kilometres?"]
    context_device: kitchen_satellite
    setup: {switch.pond: {state: unavailable}, binary_sensor.shed: {state: unavailable}}
    expect_response: ["41.8*", "41,8*", "42", forty-two, forty-one point eight]
  - turns: ["Spell rhubarb for me, would you"]
    context_device: kitchen_satellite
    setup: {switch.pond: {state: unavailable}, binary_sensor.shed: {state: unavailable}}
    expect_response:
      [R-H-U-B-A-R-B, "R, H, U, B, A, R, B", R H U B A R B, R. H. U. B. A. R. B, R - H - U - B - A - R - B,
       "R – H – U – B – A – R – B", "R,H,U,B,A,R,B", R.H.U.B.A.R.B]
