# Model-labelled. Lists, by meaning.
# Set aside: do not read these cases to improve the agent.
tests:
  - turns: ["C'est bon pour le produit vaisselle, j'en ai racheté"]
    context_device: cuisine_satellite
    expect_items:
      todo.courses: [Beurre demi-sel, Café moulu, Poireaux, Yaourts nature]
      todo.a_faire: &jobs [Prendre rendez-vous chez le dentiste, Payer la cantine, Tailler la haie, Rendre la perceuse à Gilles]
  - turns: ["Ça y est, j'ai réglé la cantine"]
    context_device: bureau_satellite
    expect_items:
      todo.courses: &shopping [Beurre demi-sel, Café moulu, Liquide vaisselle, Poireaux, Yaourts nature]
      todo.a_faire: [Prendre rendez-vous chez le dentiste, Tailler la haie, Rendre la perceuse à Gilles]
  - turns: ["Efface tout ce qu'il y a sur ma liste de choses à faire, je repars de zéro"]
    context_device: salon_satellite
    expect_items: {todo.courses: *shopping, todo.a_faire: []}
  - turns: ["J'ai acheté le jambon, tu peux le rayer"]  # It is on no list.
    context_device: cuisine_satellite
    expect_items: {todo.courses: *shopping, todo.a_faire: *jobs}
