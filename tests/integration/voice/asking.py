"""Asks the agent scripted questions."""

from tests.integration.readings import clause, read

TODAY, TOMORROW, LAST_NIGHT = {"day": 0}, {"day": 1}, {"day": -1, "part": "night"}


def state(goal, target=None, kind="state", **more):
    return read(kind, clause(goal, target, **more))


async def check(voice, *cases, room=None):
    """Each case is a reading and its reply, which may end in an ellipsis."""
    for reading, reply in cases:
        said = await voice.afresh("So and so?", reading, room=room)
        assert said.startswith(reply[:-1]) if reply.endswith("…") else said == reply, said
        assert (voice.changed, voice.trips) == ({}, 0)
