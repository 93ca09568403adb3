# Model-labelled. Follow-ups.
tests:
  - turns:
      - say: "Pompa w ogrodzie chodzi?"
        expect_response: [tak, "włączon*", działa, pracuje]
        reject_response: ["wyłączon*", nie działa, nie pracuje]
      - "A od kiedy?"
    context_device: kuchnia_satellite
    setup: {binary_sensor.furtka: {state: unavailable}}
    expect_response:
      ["9:25", "09:25", "9.25", "09.25", dziewiątej dwadzieścia pięć, "2 godzin*", dwóch godzin,
       dwie godziny]
