"""Checks a language's patterns, and shows what they make: python -m reader_training.check en"""

import argparse
import random
import sys
from collections.abc import Iterator
from functools import partial

import yaml

from specllm.reader import labels
from specllm.reader.values.numbers import NumberReader
from specllm.reader.values.parts import UnreadableError

from .data.expansion import Expander
from .data.language import PATTERNS, Language
from .data.lexicon import Lexicon
from .data.sentence import Mark, Sentence, assemble
from .data.syntax import PatternError
from .data.things import AREAS, FLOORS, QUALIFIERS, THINGS, read_yaml

_RULES = ("before", "after", "when", "every")


def gaps(language: Language) -> Iterator[str]:
    things = [name for name, thing in THINGS.items() if not thing.silent]
    for what, wanted, found in (
        ("things", things, language.things),
        ("places", (*AREAS, *FLOORS), language.places),
        ("qualifiers", QUALIFIERS, language.qualifiers),
    ):
        if differing := set(wanted) ^ set(found):
            yield f"Missing or unknown {what}: {', '.join(sorted(differing))}"
    if unknown := set(language.names) - {"place", *THINGS}:
        yield f"Names for unknown things: {', '.join(sorted(unknown))}"
    kinds = {section.kind for section in language.sentences}
    if missing := (set(labels.KINDS) - kinds) | (set(_RULES) - set(language.rules)):
        yield f"Missing kinds or rules: {', '.join(sorted(missing))}"


def check_sentence(sentence: Sentence, numbers: NumberReader) -> None:
    for span in sentence.spans():
        if span.name not in labels.KINDS[sentence.kind]:
            raise PatternError(f"{sentence.kind} has no {span.name} span")
    measured = [span for span in sentence.spans() if span.name in labels.MEASURED]
    inside = {part for span in measured for part in sentence.parts(span)}
    for part in (mark for mark in sentence.marks if mark.name == "part"):
        words = sentence.words(part)
        if part not in inside:
            raise PatternError(f"the part {words!r} is in no value, time, length, repeat or which")
        if part.number is not None and ":" not in words and numbers.read(words) != part.number:
            raise PatternError(f"{words!r} is not read as {part.number}: mark only the number")
    for clause in sentence.clauses:
        if sum(span.name == "target" for span in sentence.spans(clause)) > 1:
            raise PatternError("a clause has two targets: part them with &")
        for name, fields in sentence.fields(clause, numbers).items():
            if not fields and name not in ("value", "which"):
                raise PatternError(f"its {name} has no parts that give a meaning")


def describe(sentence: Sentence, numbers: NumberReader) -> str:
    clauses = (
        " ".join(
            [
                clause.name,
                *clause.labels.values(),
                *(f"{span.name}={sentence.words(span)!r}" for span in sentence.spans(clause)),
                str(sentence.fields(clause, numbers) or ""),
            ]
        )
        for clause in sentence.clauses
    )
    return f"{sentence.text}\n    {sentence.kind}: {' | '.join(clauses)}"


def trials(language: Language, times: int) -> Iterator[tuple[str, Sentence | str]]:
    """Each pattern with a sentence that it makes, or else with its fault."""
    expander = Expander(Lexicon(language, random.Random(0)), None)
    numbers = NumberReader(language.code, language.numbers)
    makers = [
        (section, pattern, section.kind or "device", make)
        for sections, make in (
            (language.sentences + language.whole, expander.sentence),
            (language.orders, partial(expander.clause, "do")),
            (language.conditions, partial(expander.clause, "if")),
        )
        for section in sections
        for pattern in section.patterns
    ]
    for section, pattern, kind, make in makers:
        sentence = None
        try:
            for _ in range(times * (10 if "$" in pattern.source else 1)):
                sentence = None
                sentence = assemble(make(section, pattern), language.code, kind, "", Mark("do"))
                check_sentence(sentence, numbers)
        except (PatternError, UnreadableError) as error:
            made = f" (in {sentence.text!r})" if sentence else ""
            yield pattern.source, f"{section.title}: {pattern.source}: {error}{made}"
        else:
            assert sentence
            yield pattern.source, sentence


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language")
    parser.add_argument("--show", type=int, default=0, help="how many sentences to print")
    arguments = parser.parse_args()
    try:
        language = Language(arguments.language, read_yaml(PATTERNS / f"{arguments.language}.yaml"))
    except (PatternError, OSError, yaml.YAMLError) as error:
        sys.exit(str(error))
    made = [result for _, result in trials(language, 12)]
    faults = [*gaps(language), *(each for each in made if isinstance(each, str))]
    sentences = [each for each in made if isinstance(each, Sentence)]
    numbers = NumberReader(language.code, language.numbers)
    for sentence in random.sample(sentences, min(arguments.show, len(sentences))):
        print(describe(sentence, numbers))
    print(*faults[:40], f"{len(made)} patterns, {len(faults)} faults", sep="\n")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
