"""The agent's own words in one language."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from pathlib import Path

from home_assistant_intents import get_intents, get_languages
from homeassistant import components
from homeassistant.generated.languages import LANGUAGES
from homeassistant.util import language as language_util

from ...client.api import Json

_OURS = Path(__file__).parent / "phrases"
_STATED = (
    "alarm_control_panel", "binary_sensor", "climate", "cover", "lawn_mower", "light", "lock",
    "media_player", "person", "vacuum", "valve", "water_heater", "weather",
)  # fmt: skip
# For a language that we have no file for, Home Assistant's name for each action and its outcome.
_BORROWED = {
    "turn_on": ("light", "turn_on", "on"),
    "turn_off": ("light", "turn_off", "off"),
    "open": ("valve", "open_valve", "open"),
    "close": ("valve", "close_valve", "closed"),
    "lock": ("lock", "lock", "locked"),
    "unlock": ("lock", "unlock", "unlocked"),
    "pause": ("media_player", "media_pause", "paused"),
    "resume": ("media_player", "media_play", "playing"),
    "next": ("media_player", "media_next_track", ""),
    "previous": ("media_player", "media_previous_track", ""),
    "mute": ("media_player", "volume_mute", ""),
    "unmute": ("media_player", "volume_mute", ""),
    "raise": ("media_player", "volume_up", ""),
    "lower": ("media_player", "volume_down", ""),
    "start": ("vacuum", "start", ""),
    "stop": ("cover", "stop_cover", ""),
    "dock": ("vacuum", "return_to_base", ""),
    "run": ("scene", "turn_on", ""),
    "add": ("todo", "add_item", ""),
    "complete": ("todo", "update_item", ""),
    "remove": ("todo", "remove_item", ""),
    "cancel": ("timer", "cancel", ""),
    "forget": ("todo", "remove_item", ""),
    "start_timer": ("timer", "start", ""),
    "change_timer": ("timer", "change", ""),
    "cancel_timer": ("timer", "cancel", ""),
}
_DECLINED = (
    "unable", "nothing", "condition_false", "condition_unknown", "silent", "no_entity", "no_area",
    "no_time", "past", "no_repeat", "door_later", "full", "nothing_pending", "nothing_to_undo",
    "cannot_undo", "no_music", "no_forecast", "no_history", "no_note", "unclear", "too_long",
    "not_allowed", "no_control", "cannot", "not_listed", "no_events", "nothing_playing",
    "no_result", "no_date", "online", "not_saved", "not_ringing", "no_player", "no_satellite",
    "no_phone", "no_routine", "not_in_routine",
)  # fmt: skip
_SUN = {"rise": "🌅", "set": "🌇"}
# What Home Assistant has no words for is said with names, numbers and signs alone.
_WORDLESS: Json = {
    "pending": "{value}",
    "means": "“{phrase}” = {value}",
    "ring": "{time}",
    "progress": "{percent}%",
    **dict.fromkeys(("reminder", "noted", "time_is"), "{value}"),
    **dict.fromkeys(("is", "are"), "{names}: {state}"),
    **dict.fromkeys(("measures", "playing", "highest", "lowest", "list"), "{name}: {value}"),
    **dict.fromkeys(("past_max", "past_min", "timer_left", "timer_paused"), "{name}: {value}"),
    **dict.fromkeys(("unchanged", "unchanged_lately"), "{name}: {state}"),
    **dict.fromkeys(("past_count", "past_length"), "{name}: {state}, {value}"),
    **dict.fromkeys(("warmer", "higher"), "{high} > {low}: {value}"),
    **dict.fromkeys(("none", "nothing_on"), "0"),
    **dict.fromkeys(("yes", "no", "same", "aliased"), ""),
    **dict.fromkeys(("paused", "looped"), "⏸ {value}"),
    "except": "{when}, ✗ {value}",
    "all_are": "{count}: {state}",
    "count": "{count}",
    "at_level": "{state}, {value}",
    "thermostat": "{name}: {value} → {target}",
    "by": "{title}, {artist}",
    "empty_list": "{name}: 0",
    **dict.fromkeys(("between", "sun"), "{low} – {high}"),
    "past_range": "{name}: {low} – {high}",
    "became": "{name}: {state}, {when}",
    "rose": "{name}: +{value}",
    **dict.fromkeys(("both", "outside", "freezing"), ()),
    "equals": "{name} = {value}",
    "about": "{name} ≈ {value}",
    "gaps": "{name}: ?, {value}",
    "rolled": "{value}",
    "colors": {},
    "located": "{name}, {value}",
    "time_in": "{name}: {value}",
    "time_there": "{time} = {name} {value}",
    "to_go": "{when}: {value}",
    "is_today": "{when}",
    "times": {
        "clock": "{hour}:{minute}",
        "at": "{day} {time}",
        **dict.fromkeys(
            ("yesterday", "today", "tomorrow", "weekday", "date", "full_date"), "{iso}"
        ),
        **dict.fromkeys(("daily", "weekly", "workdays"), "{iso}…"),
        **{f"sun{event}": f"{{day}} {sign}" for event, sign in _SUN.items()},
        **{f"before_sun{event}": f"{{day}} {sign} -{{value}}" for event, sign in _SUN.items()},
        **{f"after_sun{event}": f"{{day}} {sign} +{{value}}" for event, sign in _SUN.items()},
        "interval": "{when}, +{value}…",
        "weekdays": [""] * 7,
        "months": [""] * 12,
    },
}
_WORDLESS_ACTIONS = {
    **dict.fromkeys(("schedule", "revert", "remind"), "{when}, {value}"),
    **dict.fromkeys(("play", "reopen"), "{names}, {value}"),
    "event": "{names}, {when}, {value}",
    **dict.fromkeys(("alarm", "notify"), "{when}"),
    **dict.fromkeys(("remember", "say", "proceed"), "{value}"),
    **dict.fromkeys(("announce", "message"), "{names}: {value}"),
    **dict.fromkeys(("restore", "join", "transfer", "leave"), "{names}"),
    "skip": "✗ {value}, {when}",
    "suspend": "⏸ {value}",
    "silence": "🔕",
    "forecast": "⛅",
}


@dataclass(frozen=True)
class Phrasebook:
    """`responses` and `skip_words` are those of Home Assistant's sentence templates."""

    phrases: Json
    responses: dict[str, dict[str, str]]
    skip_words: tuple[str, ...]
    states: dict[str, Json]  # Home Assistant's words for states, by domain and device class.

    def text(self, key: str, **values: object) -> str:
        return str(self.phrases[key]).format(**values)

    def statement(self, key: str, **values: object) -> str:
        return self.closed(self.text(key, **values))

    def closed(self, text: str) -> str:
        """With a capital and a full stop."""
        stop = (
            ""
            if not text or text.endswith((".", "。", "!", "?", "？", "…"))
            else self.phrases["stop"]
        )
        return text[:1].upper() + text[1:] + stop

    def listed(self, items: Sequence[str], last: str = "and") -> str:
        head = self.phrases["comma"].join(items[:-1])
        return str(self.phrases[last].join(filter(None, (head, *items[-1:]))))

    def shortened(self, items: Sequence[str], most: int, last: str = "and") -> str:
        """A list that says how many it leaves out, which is never just one."""
        more = [self.text("more", count=len(items) - most)] if items[most + 1 :] else items[most:]
        return self.listed([*items[:most], *more], last)

    def counted(self, key: str, count: int) -> str:
        return str(self.phrases["counts"][key][count != 1]).format(count=count)

    def number(self, value: float, places: int | None = 2) -> str:
        rounded = Decimal(f"{value if places is None else round(value, places) + 0.0:.15g}")
        return f"{rounded:f}".replace(".", self.phrases["decimal"])

    def says(self, key: str, words: str) -> bool:
        """For what the reader has no label for: `both`, `outside` and `freezing`."""
        return any(word in words.casefold() for word in self.phrases[key])


@lru_cache(maxsize=8)
def load_phrasebook(language: str) -> Phrasebook:
    """This reads files."""
    theirs = language_util.matches(language, set(get_languages()))
    templates = (get_intents(theirs[0]) if theirs else None) or {}
    responses = templates.get("responses", {})
    wanted = _chinese(language, "zh-CN", "zh-TW")
    if ours := language_util.matches(wanted, {path.stem for path in _OURS.glob("*.json")}):
        phrases = _read(_OURS / f"{ours[0]}.json")
    else:
        phrases = _borrowed(language, responses.get("errors", {}))
    states = {domain: _texts(domain, language).get("entity_component", {}) for domain in _STATED}
    skip_words = tuple(templates.get("skip_words", ()))
    return Phrasebook(phrases, responses.get("intents", {}), skip_words, states)


def _chinese(language: str, simplified: str, traditional: str) -> str:
    """Home Assistant's matching would choose between the two scripts by chance."""
    code, *rest = language.split("-")
    if code != "zh":
        return language
    return traditional if {*rest} & {"TW", "HK", "Hant"} else simplified


def _texts(domain: str, language: str) -> Json:
    """One of Home Assistant's own translation files."""
    variant = next(
        iter(language_util.matches(_chinese(language, "zh-Hans", "zh-Hant"), LANGUAGES)), "en"
    )
    return _read(Path(components.__file__).parent / domain / f"translations/{variant}.json")


def _read(path: Path) -> Json:
    return dict(json.loads(path.read_bytes())) if path.exists() else {}


def _borrowed(language: str, errors: dict[str, str]) -> Json:
    """Terse phrases made of Home Assistant's translations. English fills what they lack."""
    phrases = _read(_OURS / "en.json")
    phrases["answer_in"] = f"Answer in the language with the code {language}."
    if not (failure := errors.get("handle_error")) or not (unclear := errors.get("no_intent")):
        return phrases
    phrases |= dict.fromkeys(_DECLINED, unclear) | _WORDLESS
    phrases |= {"no_timers": errors.get("no_timer_support", unclear)}
    phrases |= {"no_timer": errors.get("timer_not_found", unclear)}
    phrases["actions"] |= {key: [text, f"OK: {text}"] for key, text in _WORDLESS_ACTIONS.items()}
    phrases |= dict.fromkeys(
        ("warming", "down", "no_model", "needs_model", "upstream_down", "upstream_failed"), failure
    )
    phrases |= dict.fromkeys(("unavailable", "jammed"), f"{{names}}: {failure}")
    phrases |= {"failed": f"{{order}}: {failure}", "confirm": "{order}?", "which": "{names}?"}
    phrases |= {"and": ", ", "or": ", ", "more": "+{count}", "degrees": "{value}°"}
    phrases["actions"] |= {key: ["{names}: {value}"] * 2 for key in ("set", "color")}
    for key, (domain, service, state) in _BORROWED.items():
        texts = _texts(domain, language)
        outcome = texts.get("entity_component", {}).get("_", {}).get("state", {}).get(state)
        # States are translated into far more languages than actions are.
        if word := outcome or texts.get("services", {}).get(service, {}).get("name"):
            what = "{names}, {value}" if domain == "todo" else "{names}"
            what = "{value}" if key in ("cancel", "forget") else what
            phrase = word if key.endswith("_timer") else f"{what}: {word}"
            phrases["actions"][key] = [phrase, phrase, f"{phrase}…"]
    return phrases
