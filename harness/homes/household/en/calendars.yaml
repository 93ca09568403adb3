# Model-labelled. Adding and reading events. It is Wednesday 13 May, 14:00.
tests:
  - turns: [Add dentist to the calendar for Friday at 3 pm]
    expect_events: [{calendar: calendar.family, phrase: [dentist], start: "2026-05-15 15:00"}]
  - turns: [Put lunch with Grandma in the diary tomorrow from twelve till two]
    expect_events:
      - {calendar: calendar.family, phrase: [lunch], start: "2026-05-14 12:00", end: "2026-05-14 14:00"}
  - turns: ["What have we got on in June?"]
    expect_response: {all: [[inspection], [fair]]}
    reject_response: [boiler, swimming]
  - turns: ["Is there anything on the calendar tomorrow?"]
    expect_response: [boiler]
    reject_response: [swimming, concert]
  - turns: ["Sports day is on the second of July, add it to the calendar as an all-day event"]
    expect_events: [{calendar: calendar.family, phrase: [sports], start: "2026-07-02"}]
  - turns: ["When's the car inspection?"]
    expect_response: [June 5, 5 June, 5th of June, 5th June, fifth of June, June fifth, June the 5th, "2026-06-05"]
