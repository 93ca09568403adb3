"""The administrators' page, as its websocket commands and its sidebar entry."""

import json
import re
from pathlib import Path
from unittest.mock import patch

import pytest
from homeassistant.components import frontend
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.storage import Store
from homeassistant.setup import async_setup_component

from custom_components.specllm.diagnostics import async_get_config_entry_diagnostics
from custom_components.specllm.review import commands, panel
from tests.integration.helpers import act, add_entry
from tests.integration.readings import clause, order, read
from tests.integration.scripted import call

STATIC = Path(panel.__file__).parent / "static"
LAMP = "light.desk_lamp"
CEILINGS = ["light.bedroom_ceiling", "light.living_room_ceiling"]
GLOWY = "Turn on the glowy", order("on", "glowy")


class Page:
    """Sends what the page sends, about one engine."""

    def __init__(self, client, entry):
        self.client, self.entry_id = client, entry.entry_id

    async def send(self, command, **fields):
        engine = {} if command == "review" else {"entry_id": self.entry_id}
        await self.client.send_json_auto_id({"type": f"specllm/{command}", **engine, **fields})
        return await self.client.receive_json()

    async def do(self, command, **fields):
        answer = await self.send(command, **fields)
        assert answer["success"], answer
        return answer["result"]

    async def refusal(self, command, **fields):
        return (await self.send(command, **fields))["error"]["code"]

    async def add(self, words, **meaning):
        return (await self.do("corrections/add", words=words, **meaning))["uid"]

    async def shown(self, what):
        engines = (await self.do("review"))["engines"]
        return next(each for each in engines if each["entry_id"] == self.entry_id)[what]

    async def last(self):
        return (await self.shown("turns"))[0]


@pytest.fixture
async def page(hass, voice, hass_ws_client):
    await voice.setup({LAMP: {"state": "off"}})
    return Page(await hass_ws_client(hass), voice.entry)


def taken(turn):
    return {each["text"]: each["taken_for"] for each in turn["words"]}


async def test_a_turn_shows_what_was_heard_understood_and_done(voice, page):
    await voice.say("<b>Hello</b>")
    said = "Turn on the desk lamp in the study"
    reply = await voice.say(said, order("on", "desk lamp", place="study"), room="kitchen")
    turn, earlier = await page.shown("turns")
    assert (earlier["heard"], earlier["room"], earlier["result"]) == (
        "<b>Hello</b>",
        "",
        "answered",
    )
    assert (turn["heard"], turn["reply"], turn["room"]) == (said, reply, "Kitchen")
    assert (turn["kind"], turn["goals"], turn["result"]) == ("device", ["on"], "done")
    assert taken(turn) == {"desk lamp": [LAMP], "study": ["study"]}
    assert turn["route"] == "reader" and turn["seconds"] > 0 and turn["at"] > earlier["at"]


async def test_words_are_taken_for_what_the_room_settled_on(voice, page):
    await voice.say("Ceiling light on", order("on", "ceiling light"), room="bedroom")
    (words,) = (await page.last())["words"]
    assert (words["taken_for"], words["candidates"]) == (CEILINGS[:1], CEILINGS)


async def test_each_of_two_targets_has_its_own_device(voice, page):
    both = read("device", clause("on", "desk lamp"), clause("on", "glowy"))
    await voice.say("Turn on the desk lamp and the glowy", both)
    assert taken(await page.last()) == {"desk lamp": [LAMP], "glowy": []}
    assert [each["words"] for each in await page.shown("unknown")] == ["glowy"]


async def test_a_matched_sentence_shows_its_device(hass, matching, hass_ws_client):
    await matching.say("Turn on the desk lamp")
    turn = await Page(await hass_ws_client(hass), matching.entry).last()
    assert (turn["route"], taken(turn)) == ("match", {"Desk Lamp": [LAMP]})


async def test_what_the_model_chose_is_no_unknown_word(voice, page):
    opinion = call("set", name="Desk Lamp", to="on")
    await voice.say("Desk lamp would be nice", order("off", "desk lamp", sure=0.2), opinion=opinion)
    turn = await page.last()
    assert (turn["route"], *taken(turn).values()) == ("model", [LAMP])
    assert await page.shown("unknown") == []


async def test_only_the_last_200_turns_are_kept(voice, page):
    for number in range(202):
        await voice.afresh(f"Story {number}", read("ignore"))
    heard = [turn["heard"] for turn in await page.shown("turns")]
    assert heard == [f"Story {number}" for number in range(201, 1, -1)]


async def test_an_open_page_is_sent_nothing_until_something_changes(hass, voice, page):
    async def rename():
        er.async_get(hass).async_update_entity(LAMP, name="Anglepoise")
        await hass.async_block_till_done()

    stamp = (await page.do("review"))["stamp"]
    for change in (
        lambda: voice.say(*GLOWY),
        lambda: page.add("glowy", meant=LAMP),
        rename,
        lambda: act(hass, "button.press", "button.specllm_erase_recent_turns"),
        lambda: act(hass, "switch.turn_off", "switch.specllm_keep_recent_turns"),
    ):
        assert await page.do("review", stamp=stamp) == {"stamp": stamp}
        await change()
        review = await page.do("review", stamp=stamp)
        assert review["engines"]
        stamp = review["stamp"]


async def test_a_corrected_word_holds_in_other_sentences_until_it_is_deleted(voice, page):
    uid = await page.add("  glowy ", meant=LAMP)
    listed = {"uid": uid, "words": "glowy", "meant": LAMP, "sentence": "", "is_gone": False}
    assert await page.shown("corrections") == [listed]
    await voice.say("I want the glowy on", order("on", "glowy"))
    assert voice.changed == {LAMP: "on"}
    assert (await page.last())["words"][0]["is_taught"]
    await page.do("corrections/delete", uid=uid)
    await voice.afresh("Glowy off", order("off", "glowy"))
    assert (voice.changed, await page.shown("corrections")) == ({}, [])
    assert await page.refusal("corrections/delete", uid=uid) == "not_found"


async def test_a_word_can_mean_a_place(voice, page):
    places = {place["name"]: place["id"] for place in await page.shown("places")}
    await page.add("den", meant=places["Study"])
    await page.add("aloft", meant=places["Upstairs"])
    await voice.say("Lights on in the den", order("on", "lights", place="den"))
    assert voice.changed == {LAMP: "on"}


async def test_a_sentence_can_stand_for_another_or_for_nothing(voice, page):
    voice.engine.readings["Desk lamp on"] = order("on", "desk lamp")
    await page.add("Time to work", sentence="Desk lamp on")
    await page.add("Lamp of", sentence="")
    await voice.say("Time to work!")
    assert (voice.changed, (await page.last())["read_as"]) == ({LAMP: "on"}, "Desk lamp on")
    await voice.say("Lamp of", order("off", "desk lamp"))
    assert (voice.changed, (await page.last())["kind"]) == ({}, "ignore")


async def test_a_correction_replaces_one_with_the_same_words(page):
    await page.add("Glow worm", meant="light.hall")
    uid = await page.add("glowworm", meant=LAMP)
    assert [(e["uid"], e["meant"]) for e in await page.shown("corrections")] == [(uid, LAMP)]


async def test_corrections_survive_a_reload_and_turns_do_not(hass, hass_storage, voice, page):
    await page.add("glowy", meant=LAMP)
    await voice.say("A private remark")
    corrections = await page.shown("corrections")
    await hass.config_entries.async_reload(page.entry_id)
    await voice.warm()
    assert (await page.shown("corrections"), await page.shown("turns")) == (corrections, [])
    assert "private remark" not in json.dumps(hass_storage, default=str)
    await voice.afresh(*GLOWY)
    assert voice.changed == {LAMP: "on"}


async def test_bad_input_is_refused_with_its_reason(hass, page):
    async_expose_entity(hass, "conversation", "light.hall", False)
    for code, fields in (
        ("no_words", {"words": " ", "meant": LAMP}),
        ("no_words", {"words": "?!", "sentence": ""}),
        ("too_long", {"words": "a" * 256, "meant": LAMP}),
        ("too_long", {"words": "glowy", "sentence": "a" * 256}),
        ("no_meaning", {"words": "glowy"}),
        ("no_meaning", {"words": "glowy", "meant": LAMP, "sentence": "Lamp on"}),
        ("no_sentence", {"words": "glowy", "sentence": "..."}),
        ("same_sentence", {"words": "Lamp on", "sentence": "lamp on"}),
        ("not_exposed", {"words": "glowy", "meant": "light.hall"}),
        ("not_exposed", {"words": "glowy", "meant": "attic"}),
        ("not_loaded", {"words": "glowy", "meant": LAMP, "entry_id": "another"}),
        ("invalid_format", {"words": ["glowy"], "meant": LAMP}),
    ):
        assert await page.refusal("corrections/add", **fields) == code
    assert await page.shown("corrections") == []


async def test_with_200_corrections_one_can_be_replaced_but_none_added(page):
    for number in range(200):
        await page.add(f"word {number}", meant=LAMP)
    assert await page.refusal("corrections/add", words="glowy", meant=LAMP) == "full"
    await page.add("word 7", meant="light.hall")
    assert len(await page.shown("corrections")) == 200


async def test_a_full_disk_changes_nothing(page):
    uid = await page.add("glowy", meant=LAMP)
    with patch.object(Store, "async_save", side_effect=OSError("No space left on device")):
        assert await page.refusal("corrections/add", words="glowy", sentence="") == "not_saved"
        assert await page.refusal("corrections/delete", uid=uid) == "not_saved"
        assert await page.refusal("turns/keep", on=False) == "not_saved"
    assert [each["uid"] for each in await page.shown("corrections")] == [uid]
    assert await page.shown("keeps_turns")


async def test_a_correction_whose_device_is_gone_is_marked(hass, voice, page):
    await voice.say(*GLOWY)
    await page.add("glowy", meant=LAMP)
    async_expose_entity(hass, "conversation", LAMP, False)
    assert (await page.shown("corrections"))[0]["is_gone"]
    assert [each["words"] for each in await page.shown("unknown")] == ["glowy"]


async def test_words_that_fit_nothing_are_counted_until_they_are_explained(hass, voice, page):
    await voice.afresh(*GLOWY)
    await voice.afresh("Is the Glowy on?", read("state", clause("on", "Glowy")))
    newest = (await page.last())["uid"]
    await voice.afresh("Lights on in the den", order("on", "lights", place="den"))
    await voice.afresh("Start the whirly", order("on", "whirly"))
    await voice.afresh("Mind the gap", order("on", "gap"))
    await voice.afresh("Turn on the floor lamp", order("on", "floor lamp"))
    first, *rest = await page.shown("unknown")
    assert first == {"words": "Glowy", "count": 2, "is_place": False, "turn": newest}
    assert {e["words"]: e["is_place"] for e in rest} == {"gap": False, "whirly": False, "den": True}

    await page.add("glowy", meant=LAMP)
    await page.add("den lights", meant=LAMP)
    await page.add("Mind the gap", sentence="")
    er.async_get(hass).async_update_entity("fan.bedroom", aliases=["Whirly"])
    await hass.async_block_till_done()
    assert [each["words"] for each in await page.shown("unknown")] == ["den"]


async def test_a_question_of_which_one_is_listed_until_it_is_corrected(voice, page):
    for _ in range(2):
        await voice.afresh("Ceiling light on", order("on", "ceiling light"))
    assert (await page.last())["result"] == "asked"
    (alike,) = await page.shown("alike")
    assert (alike["words"], alike["entities"]) == ("ceiling light", CEILINGS)
    assert (alike["count"], alike["room_tells"]) == (2, True)
    await page.add("ceiling light", meant=CEILINGS[0])
    assert await page.shown("alike") == []


async def test_twins_are_of_one_domain_and_one_area(hass, voice, page):
    """The home has two ceiling lights in two areas, and a door and a light with one name."""
    assert await page.shown("alike") == []
    er.async_get(hass).async_update_entity("light.worktop", name="kitchen light")
    await hass.async_block_till_done()
    (twins,) = await page.shown("alike")
    assert twins["entities"] == ["light.kitchen", "light.worktop"]
    assert (twins["count"], twins["room_tells"]) == (0, False)


async def test_the_switch_and_the_button_are_those_of_the_device(voice, page):
    await page.add("glowy", meant=LAMP)
    await voice.say("One")
    await page.do("turns/erase")
    assert await page.shown("turns") == []
    await voice.say("Two")
    await page.do("turns/keep", on=False)
    await voice.say(*GLOWY)
    assert (voice.changed, await page.shown("turns")) == ({LAMP: "on"}, [])
    assert voice.state("switch.specllm_keep_recent_turns") == "off"
    await page.do("turns/keep", on=True)
    await voice.say("Three")
    assert [turn["heard"] for turn in await page.shown("turns")] == ["Three"]


async def test_every_command_refuses_one_who_is_no_administrator(
    hass, voice, page, hass_ws_client, hass_read_only_access_token
):
    await voice.say(*GLOWY)
    tries = {
        "review": {},
        "corrections/add": {"words": "den", "meant": "study"},
        "corrections/delete": {"uid": await page.add("glowy", meant=LAMP)},
        "turns/keep": {"on": False},
        "turns/erase": {},
    }
    ours = {name for name in hass.data["websocket_api"] if name.startswith("specllm/")}
    assert ours == {f"specllm/{command}" for command in tries}
    before = await page.do("review")
    guest = Page(await hass_ws_client(hass, hass_read_only_access_token), voice.entry)
    for command, fields in tries.items():
        assert await guest.refusal(command, **fields) == "unauthorized"
    assert await page.do("review") == before


async def test_diagnostics_have_neither_turns_nor_corrections(hass, voice, page):
    await voice.say(*GLOWY)
    await page.add("snuggery", meant=LAMP)
    await page.add("Abracadabra", sentence="Open sesame")
    report = json.dumps(await async_get_config_entry_diagnostics(hass, voice.entry))
    assert not re.search(f"glowy|snuggery|abracadabra|sesame|{LAMP}", report, re.IGNORECASE)


async def test_each_engine_has_its_own_turns_and_corrections(hass, voice, page, start_engine):
    other = Page(page.client, await add_entry(hass, await start_engine("engine-two")))
    await other.add("glowy", meant=LAMP)
    await voice.say(*GLOWY)
    assert (voice.changed, await page.shown("corrections")) == ({}, [])
    assert await other.shown("turns") == []
    await hass.config_entries.async_unload(other.entry_id)
    assert [each["entry_id"] for each in (await page.do("review"))["engines"]] == [page.entry_id]
    assert await other.refusal("corrections/add", words="den", meant="study") == "not_loaded"


async def test_the_sidebar_has_it_while_any_engine_is_loaded(hass, start_engine, hass_client):
    assert await async_setup_component(hass, "frontend", {})
    entries = [await add_entry(hass, await start_engine(name)) for name in ("one", "two")]
    panels = hass.data[frontend.DATA_PANELS]
    assert panels[panel.PATH].require_admin
    module = await (await hass_client()).get(
        panels[panel.PATH].config["_panel_custom"]["module_url"]
    )
    assert await module.read() == (STATIC / "panel.js").read_bytes()
    for entry in entries:
        assert panel.PATH in panels
        await hass.config_entries.async_unload(entry.entry_id)
    assert panel.PATH not in panels
    await hass.config_entries.async_setup(entries[0].entry_id)
    assert panel.PATH in panels


def test_the_page_never_parses_markup():
    source = "".join(path.read_text(encoding="utf-8") for path in STATIC.glob("*.js"))
    assert not re.search(r"(inner|outer|Adjacent|set)HTML|DOMParser|document\.write", source)


def test_both_languages_have_every_text_and_every_error():
    source = (STATIC / "texts.js").read_text(encoding="utf-8")
    tables = re.findall(r"^const (?:en|ja) = {(.*?)^};", source, re.DOTALL | re.MULTILINE)
    key = re.compile(r'(?:^ +|[{,] )"?([\w.]+)"?:\s', re.MULTILINE)
    english, japanese = map(key.findall, tables)
    assert english == japanese and commands.ERRORS.keys() <= set(english)
