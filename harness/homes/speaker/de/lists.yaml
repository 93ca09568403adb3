# Model-labelled. Lists, by meaning.
# Set aside: do not read these cases to improve the agent.
tests:
  - turns: ["Klopapier hab ich besorgt"]
    context_device: kueche_satellite
    expect_items:
      todo.einkauf: [Vollkornbrot, Irische Butter, Spülmaschinentabs, Rispentomaten]
      todo.aufgaben: &jobs [Schornsteinfeger anrufen, Winterreifen aufziehen, Paket zur Post bringen, Stromzähler ablesen]
  - turns: ["Mit dem Schornsteinfeger hab ich vorhin telefoniert, das ist erledigt"]
    context_device: arbeitszimmer_satellite
    expect_items:
      todo.einkauf: &shopping [Vollkornbrot, Irische Butter, Spülmaschinentabs, Rispentomaten, Toilettenpapier]
      todo.aufgaben: [Winterreifen aufziehen, Paket zur Post bringen, Stromzähler ablesen]
  - turns: ["Was muss ich eigentlich noch alles erledigen?"]
    context_device: wohnzimmer_satellite
    expect_response: {all: [[Schornsteinfeger], [Winterreifen], [Paket], [Stromzähler]]}
    expect_items: {todo.einkauf: *shopping, todo.aufgaben: *jobs}
  - turns: ["Der Großeinkauf ist durch, mach den Einkaufszettel komplett leer"]
    context_device: kueche_satellite
    expect_items: {todo.einkauf: [], todo.aufgaben: *jobs}
