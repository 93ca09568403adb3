"""Labels that follow from what a pattern was filled with, and so are the same in every language."""

from specllm.reader import labels

from .sentence import Mark, Mention, Sentence
from .things import THINGS

_ROBOTS = ("vacuum", "mower")
_STOPPABLE = ("cover", "garage", "gate", "window", "door", "valve", "player", "tv", "speaker")


def settle_labels(sentence: Sentence, clause: Mark) -> None:
    for span in sentence.spans(clause):
        if span.name == "value" and any(
            p.labels.get("unit") == "degree" for p in sentence.parts(span)
        ):
            clause.labels.setdefault("aspect", "temperature")
        elif span.name in labels.PLACES and span.labels == {"scope": "area"} and not span.mention:
            span.mention = Mention("shed", name=sentence.words(span))  # Any area will do.
        elif span.name in labels.TARGETS and span.mention:
            thing = THINGS[span.mention.concept]
            makers = {name.casefold(): name for name, _ in (m.split(":") for m in thing.models)}
            maker = makers.get(sentence.words(span).casefold())
            if span.mention == Mention(thing.name):
                maker = maker or thing.brand(span.mention.word or sentence.words(span))
            if maker:  # Another make will not do.
                span.mention = Mention(thing.name, maker=maker, name=maker)
            elif thing.silent:
                span.mention = Mention(thing.name, name=sentence.words(span))
            elif not span.mention.word and span.mention == Mention(thing.name):
                span.mention = Mention(thing.name, word=sentence.words(span))
            if span.name == "target":
                _settle_goal(clause, thing.device)
            skips = clause.labels.get("goal") in ("next", "previous")
            if thing.name == "music" and (skips or "play" in sentence.kind):
                # "The next song" and "move the music" name no player.
                sentence.marks.remove(span)
                del sentence.owners[span]


def _settle_goal(clause: Mark, device: str) -> None:
    """Some goals go by the device, whatever the verb: a vacuum starts, and a lamp comes on."""
    goals = {"start": "on"} if device in _STOPPABLE else {"start": "on", "stop": "off"}
    if device in _ROBOTS:
        goals = labels.ROBOT_GOALS
    if (goal := clause.labels.get("goal")) in goals:
        clause.labels["goal"] = goals[goal]
