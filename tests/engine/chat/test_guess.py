import pytest

from tests.engine.chat.kit import ON, TOOLS, assistant, result, tool, user

EARLIER = [user("Floor lamp on"), assistant(None, (ON, {"name": "Floor Lamp"})), result("done")]


def drafted(bench, messages, tools=TOOLS, start="", **options):
    """The reply that following every guess gives."""
    constraint, tokens = bench.prepare(messages, tools, **options).constraint, bench.tokens(start)
    for token in tokens:
        constraint.advance(token)
    while (token := constraint.guess()) not in (None, bench.end) and len(tokens) < 200:
        constraint.advance(token)
        tokens.append(token)
    return bench.codec.decode(tokens) + ("$" if token == bench.end else "")


@pytest.mark.parametrize(
    ("sentence", "start", "reply"),
    [
        ("Turn on the desk lamp", "", 'turn_on(name="Desk Lamp")$'),
        ("turn off everything in the office", "", 'turn_off(area="Office")$'),
        ("Dim the floor lamp to 30", "", 'light_set(name="Floor Lamp", brightness=30)$'),
        ("Start a timer for 15 minutes", "", "start_timer(minutes=15)$"),
        ("打开客厅灯", "turn_on", 'turn_on(name="客厅灯")$'),
        ("To the list, add oat milk.", 'add_item(item="oat', 'add_item(item="oat milk")$'),
    ],
)
def test_guesses_follow_the_sentence(bench, sentence, start, reply):
    assert drafted(bench, sentence, start=start) == reply


def test_a_follow_up_reuses_the_last_target(bench):
    assert drafted(bench, [*EARLIER, user("Turn it off")]) == 'turn_off(name="Floor Lamp")$'


def test_native_calls_are_guessed_with_their_tags(bench):
    assert drafted(bench, "Turn on the desk lamp", tool_format="native") == (
        f'<tool_call>\n{{"name": "{ON}", "arguments": {{"name": "Desk Lamp"}}}}\n</tool_call>$'
    )


def test_prose_is_not_guessed(bench):
    assert drafted(bench, EARLIER) == ""
    assert drafted(bench, "Turn on the desk lamp", start="Sure") == "Sure"


def test_one_name_among_a_thousand(bench):
    names = [f"{room} Lamp {i}" for room in ("Attic", "Hall") for i in range(500)]
    tools = [tool(f"act_{c}", {"name": {"enum": names, "x-unlisted": True}}) for c in "abcdefgh"]
    assert len(bench.prompt(tools=tools)) < 900
    assert drafted(bench, "hall lamp 417", tools, "act_c") == 'act_c(name="Hall Lamp 417")$'
