# Model-labelled. People, and the recorder. It is Wednesday 13 May, 14:00.
tests:
  - turns: ["Who is home?"]
    expect_response: {all: [[Mum], [Grandma]]}
    reject_response: [Dad is home, Dad is at home, Dad are home, Dad are at home, everyone]
  - turns: ["When was the front door last opened?"]
    expect_response: ["11:42", "11.42", 2 hours, two hours]
  - turns: ["How cold did it get last night?"]
    expect_response: [3.5, three and a half, three point five]
  - turns: ["What time did Dad leave this morning?"]
    expect_response: ["7:25", "07:25", "7.25", twenty-five past seven]
  - turns: ["When did the washer start?"]
    expect_response: ["13:10", "1:10", "1.10", ten past one, 50 minutes, fifty minutes]
  - turns: ["What was the highest temperature outside yesterday?"]
    expect_response: [22.5, twenty-two and a half, twenty-two point five]
