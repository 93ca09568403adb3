# Model-labelled. Announcements and messages to phones.
# Set aside: do not read these cases to improve the agent.
tests:
  - turns: ["Avisa a todo el mundo de que ya han llegado los abuelos"]
    context_device: salon_satellite
    expect_announcements:
      - {satellite: cocina_satellite, phrase: [abuelos]}
      - {satellite: dormitorio_satellite, phrase: [abuelos]}
      - {satellite: juegos_satellite, phrase: [abuelos]}
    expect_response: {all: [[cocina], [dormitorio], [cuarto de juegos]]}
  - turns: ["Di en el cuarto de juegos que a recoger, que toca merendar"]
    context_device: cocina_satellite
    expect_announcements: [{satellite: juegos_satellite, phrase: [merendar]}]
    expect_response: [cuarto de juegos]
  - turns: ["Mándale a Nacho que me he dejado las llaves en su coche"]
    context_device: dormitorio_satellite
    expect_messages: [{to: notify.nacho_phone, phrase: [llaves]}]
    expect_response: [Nacho]
  - turns: ["No le digas nada a Rocío de la fiesta, que es sorpresa"]
    context_device: cocina_satellite
    expect_messages: []
    expect_announcements: []
    expect_changes: {}
