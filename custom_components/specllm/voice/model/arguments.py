"""Has the model write one tool's arguments. Only here does it see that tool's whole description."""

from collections.abc import Sequence

from ...api import Json
from .messages import noted, system, user
from .planner import PLAN_TOKENS, Spelling, whole_calls
from .schemas import wrapped
from .session import Session

RULES = (
    "Someone at home speaks, in any language. Call the tool for them, in their own words. "
    "Leave out every optional argument that they did not mention."
)


async def async_arguments(
    session: Session, name: str, about: str, schema: Json, notes: Sequence[str] = ()
) -> tuple[Json, dict[str, float]] | None:
    """The arguments, and how sure the model is of each. None if the reply was cut off."""
    at = session.at
    request = {
        "messages": [
            system(RULES, *session.instructions.steady),
            user(noted(at.sentence, at.room, at.asked, notes)),
        ],
        "tools": [wrapped(name, about, schema)],
        "tool_choice": "required",
        "parallel_tool_calls": False,
        "max_tokens": PLAN_TOKENS,
    }
    answer = await session.engine.decide(request)
    if not (calls := whole_calls(answer)):
        return None
    spelling, given = Spelling(answer.tokens, calls), calls[0].arguments
    return given, {key: spelling.of_value(0, key) for key in given}
