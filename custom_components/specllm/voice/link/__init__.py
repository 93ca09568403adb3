"""Link: has the reader read a sentence, and finds the entities that its words mean."""
