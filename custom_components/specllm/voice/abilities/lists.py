"""To-do and shopping lists."""

from dataclasses import replace

from ...client.exceptions import SpecLLMError
from ..context import TurnContext
from ..home.entities import Entity
from ..home.lists import items_of
from ..link.targets import tied, which
from ..link.text import contains, fold, is_most_of, is_said, joined, shared_words
from ..thresholds import CLEAR_LEAD, SAME_THING, SURE
from ..types import Clause, Plan, Question, Reading, Refusal, Step, UnplannedError, refusing

MOST_READ, MOST_COMPARED = 15, 100

type Entry = tuple[Entity, str]


async def change(context: TurnContext, reading: Reading) -> Plan:
    steps, refusals, doubts = list[Step](), list[Refusal](), list[str]()
    named = next((each for each in reading.clauses if each.first("target")), reading.clause)
    for at, clause in enumerate(reading.clauses):
        items = list(dict.fromkeys(span.text for span in clause.all("item")))
        is_whole = clause.goal == "clear" or (clause.goal == "remove" and not items)
        if not is_whole and not (items and clause.goal in ("add", "complete", "remove")):
            continue
        lists, is_guess = _lists(
            context, clause if clause.first("target") or clause.chosen else named
        )
        if clause.goal != "add" and not is_whole:
            for item in items:
                if not (meant := await _entries_meant(context, clause, lists, item, doubts)):
                    refusals.append(Refusal("not_listed", "no entry is like it", item))
                elif meant[1:]:
                    raise UnplannedError(replace(_which(meant), clause=at))
                steps += (Step(clause.goal, *each) for each in meant)
            continue
        is_done = clause.goal == "remove"  # With no item, it is about what has been ticked off.
        holding = [each for each in lists if is_whole and entries(context, each, is_done)]
        entity, *others = [each for each in lists if each in context.recent] or holding or lists
        if others:
            raise UnplannedError(replace(which(context, [entity, *others]), clause=at))
        doubts += ["no list has that name"] * is_guess
        if not is_whole:
            steps += (Step("add", entity, item) for item in items)
        elif listed := entries(context, entity, is_done):
            steps += (Step("remove", entity, e, {"done": True} if is_done else {}) for e in listed)
            doubts.append("it removes all such entries")
        else:
            refusals.append(
                Refusal("nothing" if is_done else "empty_list", "it has none", entity.name)
            )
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


def entries(context: TurnContext, entity: Entity, done: bool = False) -> list[str]:
    return [item.summary or "" for item in items_of(context.hass, entity, done)]


def _lists(context: TurnContext, clause: Clause) -> tuple[list[Entity], bool]:
    """Those that may be meant, and whether they stand in for a name that fits none."""
    home, target = context.home, clause.first("target")
    if not (known := home.of("todo")):
        raise refusing(
            "no_entity" if target else "unable", "no list is exposed", clause.words("target")
        )
    meant = home.find(clause.chosen) or home.find(tied(target) if target else ())
    linked = [entity for entity in meant if entity in known]
    if linked or not target or not target.links:
        return linked or known, False
    near = [entity for entity in home.find(target.links) if entity in known]
    return near if len(near) == 1 else known, True


async def _entries_meant(
    context: TurnContext, clause: Clause, lists: list[Entity], item: str, doubts: list[str]
) -> list[Entry]:
    """By their words, or else by meaning. "Peanut butter" is only perhaps the butter."""
    known = list(dict.fromkeys((each, text) for each in lists for text in entries(context, each)))
    meant = [each for each in known if joined(each[1]) == joined(item)] or [
        each for each in known if _is_spelled_in(item, each[1])
    ]
    if not meant and (meant := await _near(context, known[:MOST_COMPARED], item)):
        doubts.append("the entry is only like what was said")
    for test in (lambda each: _key(each) in clause.chosen, lambda each: each[0] in context.recent):
        meant = list(filter(test, meant)) or meant
    return meant


async def _near(context: TurnContext, known: list[Entry], item: str) -> list[Entry]:
    """The one that is clearly nearest in meaning, or else those that share a word with it."""
    sharing = [each for each in known if shared_words(each[1], item) or _alike(item, [each[1]])]
    if len(sharing) == 1 or not known or not (context.reader and context.reader.is_up):
        return sharing
    pool = sharing or known
    try:
        scores = await context.reader.async_likeness(item, [text for _, text in pool])
    except SpecLLMError:
        return sharing
    best, second, *_ = *sorted(scores, reverse=True), 0.0
    is_clear = best >= SAME_THING and best - second >= CLEAR_LEAD
    return [pool[scores.index(best)]] if is_clear else sharing


def _is_spelled_in(item: str, entry: str) -> bool:
    """Letter for letter, but for an ending that one of them lacks. Pears are not peas."""
    is_part = is_said(item, entry) and all(contains(entry, word) for word in fold(item).split())
    return is_part or (contains(item, entry) and is_most_of(entry, item))


def _key(entry: Entry) -> str:
    return f"{entry[0].entity_id} {entry[1]}"


def _which(meant: list[Entry]) -> Question:
    """The same words on two lists are told apart by the lists' names."""
    is_same = len({joined(text) for _, text in meant}) == 1
    return Question("which", options={_key(e): e[0].name if is_same else e[1] for e in meant})


def _alike(item: str, known: list[str]) -> list[str]:
    return [entry for entry in known if is_said(item, entry) or is_said(entry, item)]
