"""Numbers, times and lengths, from the parts that the reader marks."""

import random

import pytest

from reader_training.data.expansion import Expander
from reader_training.data.language import PATTERNS, Language, Section
from reader_training.data.lexicon import Lexicon
from reader_training.data.sentence import Mark, assemble
from reader_training.data.syntax import parse
from reader_training.data.things import read_yaml
from specllm.reader.values.numbers import NumberReader
from specllm.reader.values.parts import Part, UnreadableError, with_numbers


@pytest.fixture(scope="module")
def fields():
    lexicon = Lexicon(Language("en", read_yaml(PATTERNS / "en.yaml")), random.Random(0))

    def read(source, language="en"):
        pieces = Expander(lexicon, None).sentence(Section("", "", "", {}, ()), parse(source))
        sentence = assemble(pieces, language, "later", "", Mark("do"))
        return sentence.fields(sentence.clauses[0], NumberReader(language, {}))

    return read


@pytest.mark.parametrize(
    ("language", "words", "number"),
    [
        ("en-GB", "three hundred and forty five", 345),
        ("en", "Twenty-First", 21),
        ("en", "2,700", 2700),
        ("de", "21,5", 21.5),
        ("de_CH", "einundzwanzig", 21),
        ("fr", "quatre vingt dix sept", 97),
        ("es", "dieciseis", 16),
        ("pl", "dwudziestu pięciu", 25),
        ("ru", "восьмого", 8),
        ("nb", "tjue", 20),
        ("ja", "二十五分", 25),
        ("zh-TW", "兩", 2),
        ("xx", "５０", 50),
        ("xx", "fifty", None),
        ("en", "seven thirty", None),
        ("en", "tenderloin", None),
        ("en", "7 30", None),
        ("en", "9" * 400, None),
    ],
)
def test_a_number_is_read_whole_or_not_at_all(language, words, number):
    assert NumberReader(language, {}).read(words) == number


@pytest.mark.parametrize(
    ("source", "clock"),
    [
        ("{minutes=-15: quarter to} {hour: five}", "04:45"),
        ("{minute_to: five} to {minutes=-30: half} {hour: eight}", "07:25"),
        ("{minute: ten} into the {coming_hour: first}", "12:10"),
        ("{hour: 7:05} {part=afternoon: pm}", "19:05"),
        ("{hour: 19}h{minute: 45}", "19:45"),
        ("{hour: 730}", "07:30"),
        ("{hour: 12:30} {part=morning: am}", "00:30"),
        ("{hour: 12} {part=afternoon: pm}", "12:00"),
        ("{minutes=-15: quarter to} {hour: 12} in the {part=morning: morning}", "11:45"),
        ("{minutes=-15: quarter to} {part=midnight: midnight}", "23:45"),
        ("{hour: 2} at {part=night: night}", "02:00"),
        ("{hour: 11} at {part=night: night}", "23:00"),
    ],
)
def test_the_clock(fields, source, clock):
    assert fields(f"{{time: {source}}}")["time"]["clock"] == clock


@pytest.mark.parametrize(
    ("source", "seconds"),
    [
        ("{fraction=half: half} an {unit=hour: hour}", 1800),
        ("an {unit=hour: hour} and a {fraction=half: half}", 5400),
        ("{amount: two} and a {fraction=half: half} {unit=minute: minutes}", 150),
        ("{amount: 1} {unit=hour: hour} {amount: 20}", 4800),
        ("{amount: 1}{unit=hour: h}{amount: 30}", 5400),
        ("{unit=minute: minutes}, say {late_amount: 20}", 1200),
        ("{amount: 1.5} {unit=hour: hours}", 5400),
        ("{amount: 2} {unit=minute: minutes} {amount: 10} {unit=second: seconds}", 130),
    ],
)
def test_a_length(fields, source, seconds):
    assert fields(f"{{length: {source}}}") == {"length": {"seconds": seconds}}


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("{value: {fraction=half: half}}", {"value": {"number": 50, "unit": "percent"}}),
        (
            "{value: a {unit=degree: degree} and a {fraction=half: half}}",
            {"value": {"number": 1.5, "unit": "degree"}},
        ),
        (
            "{value: {fraction=half: half} a {unit=degree: degree}}",
            {"value": {"number": 0.5, "unit": "degree"}},
        ),
        ("{value: {amount: twenty} point {decimal: five}}", {"value": {"number": 20.5}}),
        ("{value: {sign=before: minus} {amount: 18}}", {"value": {"number": -18}}),
        (
            "{time: {amount: 2} {unit=hour: hours} {sign=before: before} {sun=set: dusk}}",
            {"time": {"sun": "set", "offset": -7200}},
        ),
        (
            "{time: {day=1: tomorrow}} up {time: at {hour: 6}}",
            {"time": {"day": 1, "clock": "06:00"}},
        ),
        (
            "{repeat: {weekday=sat: Saturdays}, {weekday=daily: every} {part=morning: morning}}",
            {"repeat": {"weekdays": ["sat"]}, "time": {"part": "morning"}},
        ),
        (
            "{repeat: {weekday=fri: Friday} {weekday=through: to} {weekday=mon: Monday}}",
            {"repeat": {"weekdays": ["mon", "fri", "sat", "sun"]}},
        ),
        (
            "{repeat: {weekday=weekends: weekend} {part=evening: evenings}} {time: at {hour: 8}}",
            {"repeat": {"weekdays": ["sat", "sun"]}, "time": {"part": "evening", "clock": "20:00"}},
        ),
    ],
)
def test_values_days_and_repeats(fields, source, expected):
    assert fields(source) == expected


@pytest.mark.parametrize(
    "source",
    [
        "{time: {hour: 26}}",
        "{time: {hour: 7:75}}",
        "{time: {hour: 7} or {hour: 8}}",
        "{time: {day=0: today} {day=1: tomorrow}}",
        "{time: {date: 32}}",
        "{time: {minutes=30: half past}}",
        "{length: {amount: 5} or {amount: 6} {unit=minute: minutes}}",
        "{value: {amount: umpteen}}",
    ],
)
def test_what_makes_no_sense_is_never_guessed(fields, source):
    with pytest.raises(UnreadableError):
        fields(source)


@pytest.mark.parametrize(("text", "number"), [("sixteen", 16), ("1250", 1250)])
def test_a_number_that_is_only_partly_marked_is_read_whole(text, number):
    (part,) = with_numbers([Part(0, 3, "number", "amount")], text, NumberReader("en", {}))
    assert part.number == number


@pytest.mark.parametrize(
    ("language", "words", "digits"),
    [
        ("en", "three hundred and forty-five times ten, one third", "345 times 10, 1 third"),
        ("es", "dos coma cero cinco por 20 mil", "2 coma 0 cinco por 20 mil"),
        ("es", "ciento cuarenta y dos por seis", "142 por 6"),
        ("ja", "十七かける3万2千", "17かける3万2千"),
        ("zh", "一百二的百分之十五", "100二的百分之15"),
    ],
)
def test_number_words_become_digits_only_where_that_is_certain(language, words, digits):
    assert NumberReader(language, {}).in_digits(words) == digits


def test_a_counter_can_change_a_numeral():
    numbers = NumberReader("ja", {"4割": 40})
    four = Part(0, 1, "number", "amount")
    read = [with_numbers([four], text, numbers) for text in ("4割", "4度")]
    assert [part.number for [part] in read] == [40, 4]
