"""Scores what is said in a case that has `turns`."""

import re
from typing import Any

# A letter that would go on a word. Japanese and Chinese have no spaces, so theirs do not.
LETTER = r"[^\W\u3040-\u30ff\u3400-\u9fff]"


def reply_faults(test: dict[str, Any], said: str, is_error: bool) -> list[str]:
    """What is wrong with a reply; nothing if it is right."""
    found = []
    if (expected := test.get("expect_response")) is not None:
        groups = expected["all"] if isinstance(expected, dict) else [expected]
        if is_error:
            found.append("the reply is an error")
        else:
            found += [f"the reply has none of {each}" for each in groups if not has(said, each)]
    if rejected := [phrase for phrase in test.get("reject_response", ()) if has(said, phrase)]:
        found.append(f"the reply has {rejected}")
    if "expect_failure" in test and not (said and (is_error or has(said, test["expect_failure"]))):
        found.append("the reply does not say that it failed")
    return found


def has(text: str | None, phrases: Any) -> bool:
    """Whether a text has a phrase, or one of a list of them, as whole words."""
    text = " ".join((text or "").replace("’", "'").split())
    phrases = phrases if isinstance(phrases, list) else [phrases]
    return any(re.search(_pattern(str(phrase)), text, re.IGNORECASE) for phrase in phrases)


def _pattern(phrase: str) -> str:
    """A final `*` allows any ending. A number may touch a unit, but be no part of a longer one."""
    start = rf"(?<!{LETTER})" if re.match(LETTER, phrase[0]) else ""
    start += r"(?<!\d[.,:])" if phrase[0].isdigit() else ""
    if phrase.endswith("*"):
        return start + re.escape(phrase[:-1])
    end = rf"(?!{LETTER})" if phrase[-1].isascii() or re.match(LETTER, phrase[-1]) else ""
    end = r"(?!\d|[.,:]\d*[1-9])" if phrase[-1].isdigit() else end
    return start + re.escape(phrase) + end
