"""From the encoder's odds to a reading, with odds that the test writes."""

import numpy as np
import pytest

from specllm.reader import labels
from specllm.reader.decoding import Decoding
from specllm.reader.reader import confidence
from specllm.reader.reading import Candidate
from specllm.reader.scores import Scores, label_scales
from specllm.reader.tokens import Pieces
from specllm.reader.trained import FittedOdds
from specllm.reader.values.numbers import NumberReader


def decode(kind, *words, link=None):
    """A word is "text head=label ...". A label ending in ? has even odds with the head's first.

    No space follows a text that ends in ~.
    """
    text, ranges = "", [(0, 0)]
    outputs = np.zeros((len(words) + 2, labels.OUTPUT_COUNT), np.float32)
    outputs[:, [rows.start for rows in labels.ROWS.values()]] = 20
    outputs[:, labels.ROWS["kind"].start + labels.HEADS["kind"].index(kind)] = 40
    for at, (word, *marks) in enumerate(map(str.split, words), 1):
        ranges.append((len(text), len(text) + len(word.rstrip("~"))))
        text += f"{word} ".removesuffix("~ ")
        for head, label in (mark.split("=") for mark in marks):
            row = labels.ROWS[head].start + labels.HEADS[head].index(label.rstrip("?"))
            outputs[at, row] = 20.1 if label.endswith("?") else 400
    pieces = Pieces([0] * len(outputs), [*ranges, (len(text), len(text))])
    return Decoding(text, pieces, Scores(outputs, label_scales({})), NumberReader("en", {}), link)


def whole(decoding):
    return confidence(decoding.odds, FittedOdds())


def test_each_clause_has_its_own_goal_spans_and_values():
    found = decode(
        "device",
        *("desk tag=begin-target", "lamp tag=inside-target", "to goal=set"),
        "forty, tag=begin-value number=amount",
        *("if boundary=yes role=if", "door tag=begin-target", "shut goal=close"),
    )
    order, condition = found.clauses
    assert (order.goal, [span.text for span in order.spans]) == ("set", ["desk lamp", "forty"])
    assert order.fields == {"value": {"number": 40}}
    assert (condition.role, condition.goal, condition.fields) == ("if", "close", {})
    assert whole(found) > 0.99


def test_two_targets_never_share_a_clause():
    found = decode("device", "lamp tag=begin-target", "and", "fan tag=begin-target")
    assert [[span.text for span in each.spans] for each in found.clauses] == [["lamp"], ["fan"]]
    assert whole(found) < 0.01


@pytest.mark.parametrize(
    "words",
    [
        ("device", "on", "at tag=begin-time", "six tag=inside-time number=hour"),
        ("later", "on", "soon"),
        ("later", "on", "at tag=begin-time", "teatime tag=inside-time"),
        ("later", "on", "at tag=begin-time", "sixish tag=inside-time number=hour"),
    ],
)
def test_a_time_that_is_lost_leaves_no_confidence(words):
    assert whole(decode(*words)) < 0.01


def test_doubt_counts_only_where_it_matters():
    hour = "six tag=inside-time number=hour"
    assert (
        whole(decode("later", "on", "at tag=begin-time?", hour.replace("inside", "begin"))) > 0.99
    )
    assert (
        whole(
            decode(
                "later",
                "on goal=on",
                "at tag=begin-time",
                hour,
                "sharp part=evening? tag=inside-time",
            )
        )
        < 0.6
    )
    assert whole(decode("device", "lamp tag=begin-target", "hall tag=begin-place?")) < 0.6


def test_a_target_is_linked_with_its_own_place_and_an_exception_with_its_own():
    phrases = {}

    def link(phrase):
        phrases[phrase.text] = phrase
        return Candidate(phrase.text, 0.5), Candidate("twin", 0.5), Candidate(None, 0)

    found = decode(
        "device",
        *("lights tag=begin-target", "upstairs tag=begin-place", "here tag=begin-place scope=here"),
        *("hall tag=begin-except_place", "lamp tag=begin-except_target"),
        link=link,
    )
    places = {text: [place.text for place in each.places] for text, each in phrases.items()}
    assert places == {"upstairs": [], "hall": [], "lights": ["upstairs"], "lamp": ["hall"]}
    assert found.odds["links"] == 1  # Two that fit equally are no doubt.


@pytest.mark.parametrize(
    ("pieces", "texts"),
    [
        (["wa~", "ffle~ tag=begin-target", "s", "on"], ["waffles"]),
        (["Bad~ tag=begin-place", "li~ tag=begin-target", "cht"], ["Bad", "licht"]),
        (["spegni~", "la tag=begin-target device=it"], ["la"]),
        (["开~", "灯~ tag=begin-target", "吧"], ["灯"]),
    ],
)
def test_a_name_is_never_part_of_a_word_that_nothing_else_claims(pieces, texts):
    assert [span.text for span in decode("device", *pieces).clauses[0].spans] == texts


def test_a_clause_that_only_repeats_its_neighbours_goal_is_part_of_it():
    def goals(kind, *words):
        return [
            clause.goal for clause in decode(kind, "lamp tag=begin-target goal=off", *words).clauses
        ]

    assert goals("device", "and boundary=yes", "thanks goal=off") == ["off"]
    assert goals("device", "and boundary=yes", "lock goal=lock") == ["off", "lock"]
    assert goals("device", "and boundary=yes", "fan tag=begin-target goal=off") == ["off", "off"]
    assert goals("play", "and boundary=yes", "lock goal=lock") == ["none"]


@pytest.mark.parametrize(
    ("mark", "targets"), [("", ["pantry light"]), ("boundary=yes", ["pantry", "light"])]
)
def test_targets_that_touch_are_one_unless_a_clause_begins(mark, targets):
    found = decode("device", "pantry tag=begin-target", f"light tag=begin-target {mark}")
    assert [span.text for clause in found.clauses for span in clause.spans] == targets


def test_the_tokens_of_a_word_agree_on_its_meaning_at_the_cost_of_confidence():
    pieces = (
        "to~ tag=begin-time day=0?",
        "mor~ tag=inside-time day=1",
        "row tag=inside-time day=1",
    )
    found = decode("forecast", *pieces)
    assert found.clauses[0].fields == {"time": {"day": 1}}
    assert whole(found) < 0.01


def test_a_number_word_is_read_whole_though_a_token_inside_it_is_missed():
    hour = "tag=inside-time number=hour"
    pieces = (
        "at tag=begin-time",
        f"twe~ {hour}",
        "n~ tag=inside-time",
        f"ty {hour}",
        f"one {hour}",
    )
    assert decode("later", *pieces).clauses[0].fields == {"time": {"clock": "21:00"}}


@pytest.mark.parametrize(("entity_id", "goal"), [("vacuum.sune", "start"), ("light.sune", "on")])
def test_a_robot_starts_whatever_it_is_called(entity_id, goal):
    links = (Candidate(entity_id, 1), Candidate(None, 0))
    found = decode("device", "Sune tag=begin-target goal=on", link=lambda _: links)
    assert found.clauses[0].goal == goal
