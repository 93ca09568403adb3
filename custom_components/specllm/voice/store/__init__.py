"""Store: what outlasts a conversation, kept in Home Assistant: the schedule and the memory."""
