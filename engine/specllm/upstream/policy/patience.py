"""How long the upstream is waited for."""

HEDGE_SECONDS = 1.0  # Once the upstream has been silent this long, the local model starts as well.
QUIET_SECONDS = 1.0  # After this long with no output, the server is asked whether it is alive.
# How long a server that is alive may take over its first token, and over each later one.
FIRST_TOKEN_SECONDS, NEXT_TOKEN_SECONDS = 600.0, 20.0
# How long a model that cannot be kept from reasoning may do so while a speaker waits.
VOICE_REASONING_SECONDS = 10.0
# An upstream that lost is left to reach its first token, since hanging up would also stop it from
# loading its model. For the first part of that time, further requests do not queue behind it.
LINGER_SECONDS, BEHIND_SECONDS = 60.0, 10.0
