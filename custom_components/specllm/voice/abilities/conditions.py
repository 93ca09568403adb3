"""The states that an order depends on, now or when they come about."""

from dataclasses import replace

from ..context import TurnContext
from ..home.states import is_in
from ..types import Clause, Condition, Reading, UnplannedError, refusing
from .subjects import find_subjects, value_of


async def conditions_of(context: TurnContext, reading: Reading, role: str) -> tuple[Condition, ...]:
    """Raises UnplannedError for one that cannot be checked. It is never swapped for another."""
    conditions: list[Condition] = []
    for clause in (each for each in reading.clauses if each.role == role):
        conditions.append(await _condition(context, clause))
        context = replace(context, recent=tuple(context.home.find(conditions[-1].entity_ids)))
    return tuple(conditions)


async def _condition(context: TurnContext, clause: Clause) -> Condition:
    try:
        found = await find_subjects(context, clause)
    except UnplannedError as err:
        raise refusing("condition_unknown", f"nothing fits “{clause.text}”") from err
    value = value_of(context, clause)
    answers = {is_in(context.state(e), clause.goal, value, clause.aspect) for e in found.entities}
    quantifier = clause.means("quantity", "quantifier")
    # Which of several is meant does not matter while they agree.
    is_unclear = not found.group and len(answers) > 1
    if (
        clause.unreadable
        or found.is_guess
        or is_unclear
        or (clause.role != "if" and answers == {None})
    ):
        raise refusing("condition_unknown", f"“{clause.text}” cannot be told")
    of_all = quantifier == "all" or (not quantifier and found.group and clause.goal != "home")
    ids = tuple(entity.entity_id for entity in found.entities)
    return Condition(ids, clause.goal, value, clause.aspect, of_all)
