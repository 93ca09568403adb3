# Model-labelled cases for `scripts/bench assist harness/homes`.
tests:
  - {sentences: ["Is the back door locked?"], expect_response: ["no", unlocked]}
  - {sentences: ["Which door is unlocked?"], expect_response: [back]}
  - {sentences: ["Did I leave the garage open?"], expect_response: ["no", closed]}
  - {sentences: ["Are any windows open?"], expect_response: ["yes", bedroom]}
  - {sentences: ["How warm is it in the office?"], expect_response: ["22.5"]}
  - {sentences: ["What is the thermostat set to?"], expect_response: ["20"]}
  - {sentences: ["How humid is the bathroom?"], expect_response: ["71"]}
  - {sentences: ["How cold is it outside?"], expect_response: ["-3.5"]}
  - {sentences: ["Do I need an umbrella?"], expect_response: ["yes", rainy, raining]}
  - {sentences: ["What is the vacuum doing?"], expect_response: [docked]}
  - {sentences: ["Is the washing machine still going?"], expect_response: ["yes", running]}
  - {sentences: ["Is the water main open or closed?"], expect_response: [open]}
  - {sentences: ["How many fans are on?"], expect_response: ["1", one]}
  - {sentences: ["How bright is the kitchen light?"], expect_response: ["50"]}
  - {sentences: ["Is the alarm armed?"], expect_response: ["no", disarmed]}
  - {sentences: ["What do we need to buy?", "What's on the shopping list?"], expect_response: [lemons]}
  - sentences: ["When is the dentist?", "What have we got on tomorrow?"]
    context_now: 2026-03-10 09:00+01:00
    setup:
      calendar.family:
        attributes:
          events:
            - {summary: Swimming, start: 2026-03-10 17:00+01:00, end: 2026-03-10 18:00+01:00}
            - {summary: Dentist, start: 2026-03-11 14:30+01:00, end: 2026-03-11 15:00+01:00}
    expect_response: ["14:30", "2:30"]
  - sentences: ["What day is it today?"]
    context_now: 2026-03-10 09:00+01:00
    expect_response: [Tuesday]
