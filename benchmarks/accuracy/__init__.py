"""Whether the agent does and says the right thing, typed and spoken."""
