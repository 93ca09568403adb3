"""An entry is found by its words or by its meaning, and a doubtful one is only offered."""

from unittest.mock import AsyncMock

import pytest

from custom_components.specllm.voice.link.reader import Reader
from tests.integration.readings import read

DONE = [{"summary": each, "status": "completed"} for each in ("Butter", "Rice")]
OPEN = ["Butter", "Oat milk", "Red wine", "White wine", "Sourdough loaf"]


@pytest.fixture
async def lists(voice):
    await voice.setup({"todo.groceries": {"attributes": {"todo_items": [*DONE, *OPEN]}}})
    return voice


async def got(voice, *items, goal="complete"):
    return await voice.afresh("So", read("device.list", goal=goal, item=list(items)))


async def left(voice):
    return (await voice.observe("items"))["todo.groceries"]


@pytest.mark.parametrize("goal", ["complete", "remove"])
async def test_the_open_entry_goes_from_whichever_list_has_it(lists, goal):
    await got(lists, "butter", "milk", "radiators", goal=goal)
    assert await lists.observe("items") == {"todo.groceries": OPEN[2:], "todo.chores": []}
    await lists.say("Undo", read("undo"))
    assert sorted(await left(lists)) == sorted(OPEN)


async def test_two_that_fit_are_asked_about(lists):
    assert await got(lists, "wine") == "Which one: Red wine or White wine?"
    await lists.say("The white", read("answer"))
    assert await left(lists) == [each for each in OPEN if each != "White wine"]


async def test_one_that_is_only_alike_is_offered(lists, monkeypatch):
    async def likeness(sentence, texts):
        return [0.7 if (sentence, text) == ("bread", "Sourdough loaf") else 0.4 for text in texts]

    monkeypatch.setattr(Reader, "async_likeness", AsyncMock(side_effect=likeness))
    assert await got(lists, "peanut butter") == "Shall I check off Butter on Groceries?"
    assert await got(lists, "batter") == "Shall I check off Butter on Groceries?"
    assert await got(lists, "bread") == "Shall I check off Sourdough loaf on Groceries?"
    assert await got(lists, "cheese") == "I can't find cheese on the list."
    assert await left(lists) == OPEN


async def test_clearing_what_is_ticked_off_leaves_the_rest(lists):
    said = await lists.say("So", read("device.list", goal="remove"))
    assert said == "Shall I remove Butter and Rice from Groceries?"
    await lists.agree()
    assert [item.summary for item in lists.entity("todo.groceries").todo_items] == OPEN
