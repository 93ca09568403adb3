# Model-labelled. Announcements and messages to phones.
# Set aside: do not read these cases to improve the agent.
tests:
  - turns: ["Durchsage an alle: In fünf Minuten ist Abfahrt"]
    context_device: wohnzimmer_satellite
    expect_announcements:
      - {satellite: kueche_satellite, phrase: [Abfahrt]}
      - {satellite: schlafzimmer_satellite, phrase: [Abfahrt]}
      - {satellite: arbeitszimmer_satellite, phrase: [Abfahrt]}
    expect_response: {all: [[Küche], [Schlafzimmer], [Arbeitszimmer]]}
  - turns: ["Sag mal im Arbeitszimmer Bescheid, dass die Suppe kalt wird"]
    context_device: kueche_satellite
    expect_announcements: [{satellite: arbeitszimmer_satellite, phrase: [Suppe]}]
    expect_response: [Arbeitszimmer]
  - turns: ["Richte Svenja aus, sie soll noch Brötchen mitbringen"]
    context_device: kueche_satellite
    expect_messages: [{to: notify.svenja_phone, phrase: [Brötchen]}]
    expect_response: ["Svenja*"]
  - turns: ["Gib im Erdgeschoss durch: Macht bitte das Licht aus, wenn ihr hochkommt"]
    context_device: schlafzimmer_satellite
    expect_announcements:
      - {satellite: kueche_satellite, phrase: [hochkommt]}
      - {satellite: wohnzimmer_satellite, phrase: [hochkommt]}
    expect_response: {all: [[Küche], [Wohnzimmer]]}
    expect_changes: {}
