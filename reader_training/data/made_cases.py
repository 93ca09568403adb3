"""Sentences from the patterns as cases, each in a home that was made for it and some others."""

from collections.abc import Iterator

from specllm.reader import labels
from specllm.reader.values.numbers import NumberReader
from specllm.reader.values.parts import UnreadableError

from ..judging import Case, Expected
from .corpus import Corpus
from .homes import MadeHome
from .sentence import Mark, Sentence


def made_homes(
    corpus: Corpus, count: int, linked_only: bool
) -> Iterator[tuple[MadeHome, list[Sentence]]]:
    for _ in range(count):
        speaker, sentences = corpus.speaker(), list[Sentence]()
        size = corpus.random.choice([6, 12, 24])
        while len(sentences) < size:
            sentence = speaker.sentence()
            if not linked_only or any(span.mention for span in sentence.spans()):
                sentences.append(sentence)
        yield MadeHome(corpus, sentences), sentences


def made_cases(corpus: Corpus, homes: int) -> Iterator[Case]:
    for made, sentences in made_homes(corpus, homes, linked_only=False):
        language = corpus.lexicons[sentences[0].language].language
        numbers = NumberReader(language.code, language.numbers)
        for sentence in sentences:
            if any(span.labels.get("device") == "other" for span in sentence.spans()):
                continue  # What "the left one" means depends on what was said before.
            try:
                clauses = [_expected(made, sentence, each, numbers) for each in sentence.clauses]
            except UnreadableError:  # Two fillers gave it two days, or the like.
                continue
            yield Case(
                sentence.text, language.code, sentence.asked, sentence.kind, clauses, made.home
            )


def _expected(made: MadeHome, sentence: Sentence, clause: Mark, numbers: NumberReader) -> Expected:
    wanted: Expected = {"role": clause.name, **clause.labels}
    fields = sentence.fields(clause, numbers)
    wanted |= {name: each for name, each in fields.items() if each}
    spans = sentence.spans(clause)
    for span in spans:
        words = sentence.words(span)
        if span.name in labels.PLACES:
            scope = span.labels.get("scope", "area")
            ids = made.places_meant(span.mention) or ["none"] if span.mention else [scope]
            if span.name == "place" or not any(each.name == "except_target" for each in spans):
                wanted.setdefault("places" if span.name == "place" else "except", []).append(ids)
        elif span.name in labels.TARGETS:
            ids = (
                made.things_meant(sentence, clause, span)
                if span.mention
                else [span.labels.get("device", "")]
            )
            if span.name == "target":
                wanted |= {"target": ids or "none"} | (
                    {"many": True} if span.labels.get("plural") == "yes" else {}
                )
            else:
                wanted.setdefault("except", []).append(ids or "none")
        elif span.name == "item":
            wanted.setdefault("items", []).append(words)
        elif span.name == "quantity":
            wanted["quantity"] = span.labels.get("quantifier", "all")
        elif span.name not in labels.MEASURED:
            wanted[span.name] = wanted.get(span.name, "") + words
        elif not fields[span.name]:
            wanted[span.name] = {"words": words}
    return wanted
