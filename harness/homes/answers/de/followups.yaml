# Model-labelled. Follow-ups.
tests:
  - turns:
      - say: "Wie viel Grad hat's im Schlafzimmer?"
        expect_response: ["16.5", "16,5", sechzehn Komma fünf, sechzehneinhalb]
      - "Und unten im Keller?"
    context_device: kueche_satellite
    setup: {binary_sensor.terrasse: {state: unavailable}}
    expect_response: ["13", dreizehn]
    reject_response: ["16,5", "16.5"]
