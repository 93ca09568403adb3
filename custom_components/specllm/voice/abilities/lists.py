"""To-do and shopping lists."""

from dataclasses import replace

from homeassistant.components.todo import DATA_COMPONENT, TodoItemStatus

from ..context import TurnContext
from ..home.entities import Entity
from ..link.targets import tied, which
from ..link.text import is_said, joined
from ..thresholds import SURE
from ..types import Clause, Plan, Reading, Refusal, Step, UnplannedError, refusing

MOST_READ = 15


async def change(context: TurnContext, reading: Reading) -> Plan:
    steps, refusals, doubts = list[Step](), list[Refusal](), list[str]()
    named = next((each for each in reading.clauses if each.first("target")), reading.clause)
    for at, clause in enumerate(reading.clauses):
        items = list(dict.fromkeys(span.text for span in clause.all("item")))
        if clause.goal != "clear" and not (items and clause.goal in ("add", "complete", "remove")):
            continue
        lists, is_guess = _lists(
            context, clause if clause.first("target") or clause.chosen else named
        )
        if clause.goal in ("complete", "remove"):
            holding = [each for each in lists if any(_listed(context, each, i) for i in items)]
            lists, is_guess = holding or lists[:1], False
        entity, *others = [each for each in lists if each in context.recent] or lists
        if others:
            raise UnplannedError(replace(which(context, [entity, *others]), clause=at))
        doubts += ["no list has that name"] * is_guess
        if clause.goal == "clear":
            steps += (Step("remove", entity, item) for item in entries(context, entity))
            doubts.append("it empties a list")
            continue
        for item in items:
            if listed := item if clause.goal == "add" else _listed(context, entity, item):
                steps.append(Step(clause.goal, entity, listed))
            else:
                refusals.append(Refusal("not_listed", "no entry is like it", item))
    if not steps and not refusals:
        raise refusing("unclear", "it has no item")
    return Plan(tuple(steps), refusals=tuple(refusals), doubts=tuple(doubts))


async def read(context: TurnContext, reading: Reading) -> Plan:
    book, sentences = context.phrasebook, []
    lists, _ = _lists(context, reading.clause)
    for entity in lists:
        items = entries(context, entity)
        if context.state(entity).state == "unavailable":
            sentences.append(book.statement("unavailable", names=entity.name))
        elif items:
            count, value = book.counted("items", len(items)), book.shortened(items, MOST_READ)
            sentences.append(book.statement("list", name=entity.name, count=count, value=value))
        else:
            sentences.append(book.statement("empty_list", name=entity.name))
    asked = [span.text for span in reading.clause.all("item")]
    is_whole = all(context.state(each).state != "unavailable" for each in lists)
    if len(asked) == 1 and is_whole and reading.confidence >= SURE:
        known = [entry for entity in lists for entry in entries(context, entity)]
        near = _alike(asked[0], known)
        # "Peanut butter" is neither butter nor the lack of it.
        if not near or joined(asked[0]) in map(joined, near):
            sentences.insert(0, book.statement("yes" if near else "no"))
    return Plan(told=" ".join(sentences).strip(), subjects=tuple(lists))


def entries(context: TurnContext, entity: Entity) -> list[str]:
    """Those that are still open."""
    todo = context.hass.data[DATA_COMPONENT].get_entity(entity.entity_id)
    items = (todo.todo_items if todo else None) or ()
    return [item.summary or "" for item in items if item.status != TodoItemStatus.COMPLETED]


def _lists(context: TurnContext, clause: Clause) -> tuple[list[Entity], bool]:
    """Those that may be meant, and whether they stand in for a name that fits none."""
    home, target = context.home, clause.first("target")
    if not (known := home.of("todo")):
        raise refusing(
            "no_entity" if target else "unable", "no list is exposed", clause.words("target")
        )
    linked = [e for e in home.find(clause.chosen or (tied(target) if target else ())) if e in known]
    if linked or not target or not target.links:
        return linked or known, False
    near = [entity for entity in home.find(target.links) if entity in known]
    return near if len(near) == 1 else known, True


def _listed(context: TurnContext, entity: Entity, item: str) -> str:
    """The one open entry that an item's words stand for, if there is one."""
    known = entries(context, entity)
    same = [entry for entry in known if joined(entry) == joined(item)]
    alike = same[:1] or _alike(item, known)
    return alike[0] if len(alike) == 1 else ""


def _alike(item: str, known: list[str]) -> list[str]:
    return [entry for entry in known if is_said(item, entry) or is_said(entry, item)]
