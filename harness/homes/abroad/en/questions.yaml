# Model-labelled. Questions.
tests:
  - turns: ["How warm's it getting in the nursery?"]
    context_device: kitchen_satellite
    expect_response: ["23.4", "23,4", twenty-three point four]
  - turns: ["Much left in the rainwater tank?"]
    context_device: kitchen_satellite
    expect_response: ["38", thirty-eight]
  - turns: ["Which window's been left open this time?"]
    context_device: kitchen_satellite
    expect_response: [rumpus]
    reject_response: [nursery window is open, study window is open]
  - turns: [Run me through the weekend jobs]
    context_device: kitchen_satellite
    expect_response: {all: [[gutters], [deck], [library]]}
    reject_response: [nappies]
  - turns: ["What've we got the family room aircon set on?"]
    context_device: kitchen_satellite
    expect_response: ["24", twenty-four]
  - turns: ["Tom back yet?"]
    context_device: kitchen_satellite
    expect_response: ["no", not, isn't, away, out]
    reject_response: ["yes", Tom is home, Tom is at home]
  - turns: ["What speed's the fan in here on?"]
    context_device: family_satellite
    expect_response: ["50", fifty, half]
