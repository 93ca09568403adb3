"""Decides what a call acts on. The model proposes a target; the sentence has to bear it out."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from . import english
from .home import Home, Thing
from .sentence import Hits, Sentence
from .verbs import Verb, opens_door
from .words import stems

MOST_CANDIDATES = 8


class TargetError(Exception):
    """No target is certain. `candidates` are what the user might be asked about."""

    def __init__(self, text: str, candidates: Sequence[Thing] = ()) -> None:
        super().__init__(text)
        self.candidates = list(candidates)


class MeaningError(TargetError):
    """The words fit no candidate, but their meaning may: "the shopping list"."""


@dataclass
class Situation:
    """Who said what, and where."""

    home: Home
    sentence: Sentence
    room: str = ""
    recent: list[str] = field(default_factory=list)  # The entities that "it" would stand for.


def look_up(things: Sequence[Thing], name: str, area: str) -> list[Thing]:
    """The things that a call's name and area fit: by a whole name, or else word by word."""
    place = stems(area) - english.FILLER
    there = [thing for thing in things if place <= thing.place_words | thing.name_words]
    if exact := [thing for thing in there if _is_called(thing, name)]:
        return exact
    wanted = stems(name) - english.FILLER - {"all"} | stems(name) & english.KIND_WORDS
    return [thing for thing in there if wanted <= thing.words]


def resolve(
    verb: Verb, name: str, area: str, values: Sequence[object], at: Situation
) -> list[Thing]:
    """The things to act on. Raises TargetError rather than guess."""
    usual, others = at.home.of(verb.does), at.home.of(verb.also)
    chosen = _choice(usual, others, name, area) or _choice(usual, others, name, "")
    clause = _clause(at.sentence.without(values), verb, name, chosen)
    wanted, spared = clause.split_exception()
    usual = list(filter(wanted.sends, usual)) or usual
    others = [thing for thing in others if thing in chosen or wanted.names(thing)]
    pool = [t for t in usual + others if not spared.hits(t) - t.kind_words]
    chosen = [thing for thing in chosen if thing in pool]
    if not chosen:  # The model's words fit nothing, so go by the user's alone.
        chosen = [t for t in wanted.best_described(pool) if wanted.hits(t) or t in usual]
        _check_recovered(verb, chosen, wanted, f"{area} {name}".strip(), at)
    judge = _Judge(verb, wanted, at, chosen, bool(area) or bool(stems(name) & english.EVERY))
    return list(dict.fromkeys(thing for tie in judge.ties(pool) for thing in judge.settle(tie)))


def _is_called(thing: Thing, name: str) -> bool:
    spelled = " ".join(name.casefold().split())
    return any(spelled == each.casefold() for each in thing.names)


def _choice(usual: list[Thing], others: list[Thing], name: str, area: str) -> list[Thing]:
    found = look_up(usual, name, area)
    further = [t for t in look_up(others, name, area) if stems(name) & t.words - t.place_words]
    exact = [thing for thing in found + further if _is_called(thing, name)]
    return [thing for thing in exact if thing in found] or exact or found or further


def _clause(sentence: Sentence, verb: Verb, name: str, chosen: Sequence[Thing]) -> Sentence:
    """The order that a call answers, when there are several in the sentence."""

    def fit(clause: Sentence) -> int:
        described = max((len(clause.hits(thing)) for thing in chosen), default=0)
        cued = bool(english.CUES[verb.name] & stems(clause.text))
        return described + len(stems(name) & clause.word_set) + 2 * cued

    return max(sentence.clauses(), key=fit)


def _check_recovered(
    verb: Verb, found: list[Thing], sentence: Sentence, name: str, at: Situation
) -> None:
    """With no word to go by, only a verb that serves one kind of thing tells what is meant."""
    if any(sentence.names(thing) or sentence.sends(thing) for thing in found):
        return
    if known := [t for t in at.home.things if _is_called(t, name) and sentence.names(t)]:
        raise TargetError(f"{known[0].name} cannot do that.")
    unexplained = len(verb.does) > 1 and found and sentence.qualifiers(found[0])
    if not found or not sentence.in_english or unexplained:
        raise TargetError(f"There is no {name}.")


@dataclass
class _Judge:
    verb: Verb
    sentence: Sentence
    at: Situation
    chosen: list[Thing]
    scoped: bool  # Whether the model gave an area, or said "all".

    def ties(self, pool: list[Thing]) -> list[list[Thing]]:
        """For each thing chosen, the things that the sentence describes at least as well."""
        hits = {thing: self.sentence.hits(thing) for thing in pool}
        chosen = self.sentence.best_described(self.chosen)
        domains, wanted = {thing.domain for thing in chosen}, {hits[thing] for thing in chosen}
        if not self.sentence.in_english:
            return [[t for t in pool if t.domain in domains and hits[t] >= h] for h in wanted]
        # A name said in full stands, even if it is part of a longer one that was said too.
        named = [t for t in chosen if self.sentence.says_whole(t.names) and "and" in self.words]
        ties: dict[Hits, list[Thing]] = {}
        for thing in dict.fromkeys(self.sentence.best_described(pool) + named):
            if any(hits[thing] >= each for each in wanted):
                ties.setdefault(hits[thing], []).append(thing)
        return [[t for t in tie if t.domain in domains] or tie for tie in ties.values()]

    @property
    def words(self) -> frozenset[str]:
        return self.sentence.word_set

    def settle(self, tie: list[Thing]) -> list[Thing]:
        """Pick from things that the words alone do not tell apart."""
        sentence = self.sentence
        recent = [thing for thing in tie if thing.entity_id in self.at.recent]
        if not sentence.is_plural:
            tie = [thing for thing in tie if sentence.says_whole(thing.names)] or tie
        if not self.words & english.EVERYTHING:
            tie = self._of_one_domain(recent if recent and not sentence.hits(tie[0]) else tie, tie)
        if any(t.is_door and opens_door(self.verb.intents[t.domain], t.domain) for t in tie):
            return self._one_named_door(tie, recent)
        self._check_qualifiers(tie)
        return tie if len(tie) == 1 else self._some_of(tie, [t for t in recent if t in tie])

    def _of_one_domain(self, likely: list[Thing], tie: list[Thing]) -> list[Thing]:
        """A bare "turn off the kitchen" means its lights, and not its coffee maker."""
        if self.sentence.hits(tie[0]) - tie[0].place_words and self.sentence.is_plural:
            return tie
        domain = min((thing.domain for thing in likely), key=list(self.verb.intents).index)
        return [thing for thing in tie if thing.domain == domain]

    def _one_named_door(self, tie: list[Thing], recent: list[Thing]) -> list[Thing]:
        named = bool(self.sentence.hits(tie[0]))
        if not named and len(self.at.recent) == 1 and recent:
            tie, named = recent, True
        if len(tie) > 1 or not named or self._misfits(tie):
            raise TargetError("The user must name one door. Ask which:", tie)
        return tie

    def _misfits(self, tie: list[Thing]) -> set[str]:
        """Qualifiers that fit none of them."""
        if not self.sentence.in_english:
            return set()
        misfits = set.intersection(*map(self.sentence.qualifiers, tie))
        if "and" in self.words:  # "The hall and kitchen lights": each has its own qualifier.
            misfits = misfits.difference(*(thing.words for thing in self.at.home.things))
        if self.sentence.sends(tie[0]):  # A robot goes there from wherever it docks.
            misfits = misfits.difference(*map(stems, self.at.home.places))
        return misfits

    def _check_qualifiers(self, tie: list[Thing]) -> None:
        if misfits := self._misfits(tie):
            said = [word for word in self.sentence.words if word in misfits | tie[0].words]
            text = f"There is no {' '.join(dict.fromkeys(said))}."
            elsewhere = self.sentence.says_whole(
                p for p in self.at.home.places if misfits & stems(p)
            )
            if elsewhere and all(thing.areas for thing in tie):
                raise TargetError(text)
            if misfits & english.SYNONYMS.keys():  # A task list is surely no shopping list.
                tie = [thing for thing in tie if not thing.name_words & english.SYNONYMS.keys()]
            if not any(map(self.sentence.names, tie)):  # Not even the kind is known.
                tie = [thing for thing in tie if thing in self.chosen]
            raise MeaningError(text, self._likeliest(tie))

    def _some_of(self, tie: list[Thing], recent: list[Thing]) -> list[Thing]:
        sentence = self.sentence
        here = [thing for thing in tie if self.at.room and thing.area == self.at.room]
        together = len({thing.area for thing in tie}) == 1
        if sentence.says_all or (together and sentence.hits(tie[0]) & tie[0].place_words):
            return tie if sentence.is_plural else self._active(tie) or self._same_place(tie)
        if not sentence.in_english:
            if self.scoped or recent == self.chosen:
                return [thing for thing in tie if thing in self.chosen] or tie
            # With no word in common, the names may be in another language than the sentence.
            if len(self.chosen) == 1 and self.chosen[0] not in here and not sentence.hits(tie[0]):
                raise MeaningError("Ask which one is meant:", self._likeliest(tie))
        if recent and not sentence.hits(tie[0]):
            return recent
        if self.verb.name == "lock" and (sentence.is_plural or self.words & {"house", "home"}):
            return tie
        if sentence.is_plural and (
            sentence.says_whole(tie[0].floors) or (together and tie[0].area)
        ):
            return tie
        if len(active := self._active(tie)) == 1 and not self._active(here):
            return active
        if here:
            return self._active(here) or self._same_place(here)
        if recent or (sentence.is_plural and sentence.hits(tie[0]) - tie[0].kind_words):
            return recent or tie
        raise TargetError("Ask which one is meant:", tie)

    def _same_place(self, tie: list[Thing]) -> list[Thing]:
        """A room's lights, or its blinds, are commonly spoken of as one. Its doors are not."""
        together = tie[0].domain in ("light", "cover", "fan") and not tie[0].is_door
        if len(tie) > 1 and not together and not self.sentence.is_plural:
            raise TargetError("Ask which one is meant:", tie)
        return tie

    def _active(self, things: list[Thing]) -> list[Thing]:
        active = [thing for thing in things if thing.state in self.verb.prefers]
        musical = [t for t in active if t.device_class != "tv" and self.words & english.MUSIC]
        return musical or active

    def _likeliest(self, tie: list[Thing]) -> list[Thing]:
        return sorted(tie, key=lambda thing: thing not in self.chosen)[:MOST_CANDIDATES]
