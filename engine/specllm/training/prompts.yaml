# Prompts that the target answers to make training text. {name} draws from the list of that name,
# {n} is a small number, and {passage} is one of the target's own earlier answers.
prompts:
  - "What is {thing}?"
  - "Explain {thing} to {audience}."
  - "How does {thing} work?"
  - "Why does {thing} matter?"
  - "Give a short history of {thing}."
  - "What is the difference between {thing} and {thing}?"
  - "List {few} facts about {subject}."
  - "Tell me about {subject}."
  - "What is {place} known for?"
  - "Where is {place}, and how many people live there?"
  - "Who was {figure}?"
  - "When did {figure} live, and what did they do?"
  - "who first discovered or invented {thing}"
  - "when was {place} founded"
  - "Write a short news report about {event} in {place}."
  - "Write a news story about {event}, with names, dates and quotes."
  - "Write an encyclopedia paragraph about {subject}."
  - "Write {form} about {subject}."
  - "Write {form} about {event}, in a {tone} tone."
  - "You are {role}. Tell {audience} how to {chore}."
  - "Pretend to be {role}, and describe your day."
  - "How do I {chore}?"
  - "Give me {few} tips on how to {chore}."
  - "I need to {chore}. What should I watch out for?"
  - "Plan {few} days in {place}."
  - "What are the pros and cons of {thing}?"
  - "Write a {code} function that {routine}."
  - "A shop sells {goods} for ${few} each. What do {n} cost, and what is left from ${big}?"
  - "A farmer has {big} {goods}, gives away {n}, and packs the rest in boxes of {few}. How many boxes are full? Show your working."
  - "A class collected {n} {goods} on Monday, twice as many on Tuesday, and {few} fewer on Wednesday than on Tuesday. How many did they collect in all?"
  - "A cyclist rides {n} miles a day, {few} days a week. How far is that in {few} weeks?"
  - "A worker earns ${n} an hour for {few} hours, and spends {n}% of it on {goods}. How much remains?"
  - "Make up a word problem about {goods}, and solve it step by step."
  - "Solve {few}x + {n} = {big} for x."
  - "Write three sentences in {language} about {subject}."
  - "It is {n} degrees in the {room} and the window is open. Write a short notification."
  - "The {room} light has been on for {few} hours. Tell me so, and suggest an automation."
follow_ups:
  - "Summarize this text:\n\n{passage}"
  - "{passage}\n\nGive the main points in two or three sentences."
  - "{passage}\n\nFrom the text above, what is the most important fact, and why?"
  - "{passage}\n\nWho or what is this about? Answer from the text."
  - "Rewrite this in a {tone} tone:\n\n{passage}"
  - "Translate into English:\n\n{passage}"
  - "Translate into {language}:\n\n{passage}"
words:
  subject: ["{thing}", "{thing}", "{place}", "{figure}"]
  few: ["2", "3", "4", "5", "6", "7", "8"]
  thing: [photosynthesis, inflation, a heat pump, the internet, democracy, gravity, a vaccine, jazz,
    the stock market, machine learning, a volcano, the printing press, solar power, the immune system,
    chess, football, baseball, basketball, cricket, the Olympic Games, a black hole, evolution, DNA,
    climate change, a mortgage, the Roman Empire, the Cold War, the French Revolution, opera, yoga,
    coffee, bread, the steam engine, a battery, an election, a constitution, the supreme court, sleep,
    a television series, rock music, the film industry, a novel, Buddhism, Christianity, philosophy,
    the human heart, the brain, diabetes, antibiotics, the water cycle, an earthquake, a rainforest,
    whales, bees, dinosaurs, the Moon, Mars, a telescope, prime numbers, probability, geometry,
    encryption, a database, social media, video games, advertising, insurance, taxes, world trade,
    railways, aviation, electric cars, recycling, farming, architecture, painting, photography,
    the Second World War, the Industrial Revolution, the United Nations, a university, language,
    the periodic table, electricity, radio, a thermostat, a smart home, meditation, friendship]
  place: [London, Paris, Berlin, Tokyo, New York, California, Texas, Canada, Mexico, Brazil, India,
    China, Australia, Egypt, Kenya, Nigeria, Italy, Spain, Norway, Poland, Russia, Scotland, Ireland,
    Switzerland, Chicago, Washington, Istanbul, Singapore, Peru, the Netherlands, Vienna, Iceland]
  figure: [Marie Curie, Abraham Lincoln, William Shakespeare, Isaac Newton, Cleopatra, Napoleon,
    Ada Lovelace, Mozart, Jane Austen, Nelson Mandela, Charles Darwin, Queen Victoria, Aristotle,
    Leonardo da Vinci, Albert Einstein, Elvis Presley, George Washington, Frida Kahlo, Walt Disney]
  event: [a severe storm, a court case, a close election, a cup final, a company merger, a rescue at sea,
    a medical study, a police investigation, a music festival, a new law, a transport strike,
    a record harvest, a house fire, a school reopening, a film premiere, a product launch, a wedding]
  form: [a short story, a poem, a blog post, an email, a speech, a review, a dialogue, an essay,
    a letter to a friend, an advertisement, a lesson plan, a diary entry]
  tone: [formal, friendly, humorous, dramatic, plain, persuasive]
  audience: [a child, a student, a beginner, a busy parent, an expert]
  role: [a teacher, a doctor, a chef, a detective, a ship's captain, an engineer, a coach, a gardener]
  chore: [bake a cake, cook rice, save energy, sleep better, fix a leaking tap, learn a language,
    prepare for an interview, grow tomatoes, train a puppy, make a budget, start running, clean an oven,
    back up a computer, paint a room, write a report, calm down, host a dinner, change a tyre]
  goods: [apples, books, eggs, tickets, pencils, cookies, marbles, shirts, bottles, stamps]
  code: [Python, Python, JavaScript, C]
  routine: [reverses a string, sorts a list, counts words in a file, finds primes, parses a date,
    merges two lists, computes an average, searches a tree]
  language: [German, French, Spanish, Italian, Dutch]
  room: [kitchen, bedroom, garage, office, hall, living room]
