"""Every number that decides what a sentence means or whether it is acted on.

The confidences are fitted on cases that no training saw: docs/voice-benchmarks.md has the method.
"""

# The reader's confidence from which an order needs no second opinion, and no yes.
SURE = 0.6
# The same for what is read back and harms nothing, such as a timer or an item on a list.
SURE_ENOUGH = 0.4
# Under this, a reading is not worth a question.
WORTH_ASKING = 0.3
# From these odds that a sentence is an order, an unsure reading gets a second opinion.
MAYBE_AN_ORDER = 0.2
# From these odds for a kind of question, the language model is asked whether it is one.
MAYBE_A_QUESTION = 0.1
# From these odds of its link, it is shown an entity that a question may be about.
MAYBE_ASKED_OF = 0.05

# A link with this share of the best one's odds is meant as much.
TIED, TIED_PLACE = 0.4, 0.75
# With this share, or with these odds against "none of them", it may still be the one.
MAYBE_MEANT = 0.2
# What is in the speaker's room is this much likelier to be meant.
NEAR = 1 / MAYBE_MEANT
# An entity with this share of the best fit belongs to a group.
FITS = 0.6
# Words that fit most of a home's lights somewhat are a word for any light.
MOST, SOMEWHAT_FITS = 0.9, 0.15
# From this likeness in sound, words are a name: one letter in six may be wrong.
SOUNDS_ALIKE = 0.8
# Words with this share of another text's letters stand for all of it.
MOST_OF_A_NAME = 0.6
# From this likeness in meaning, a script is shown to the language model.
MEANS_ALIKE = 0.35
# From this one, and with this lead over the next, an entry of a list is offered for other words.
SAME_THING, CLEAR_LEAD = 0.6, 0.2
