"""Keep: what outlasts a conversation, stored in Home Assistant: the schedule and the memory."""
