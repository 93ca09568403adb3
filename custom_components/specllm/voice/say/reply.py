"""Chooses who words an outcome. The model may only when nothing failed and nothing is asked."""

from collections.abc import AsyncGenerator
from contextlib import aclosing

from ..act.facts import AGENDA
from ..model.session import Session
from ..outcome import Outcome, tool_answers
from ..plan import Purpose
from .report import Reporter

# Unprompted, a small model says yes or no without reading a calendar's entries.
_ON_CALENDARS = "\n\n(First name the entries that bear on the question.)"


async def speech(
    outcome: Outcome, reporter: Reporter, session: Session | None, quick: bool
) -> AsyncGenerator[str]:
    """The reply as it comes. Raises SpecLLMError."""
    report = reporter.results(outcome.results)
    all_well = not (outcome.asks or outcome.verdict.refusals or outcome.failed or outcome.told)
    if session and all_well:
        facts = _facts(outcome, "" if quick else report, quick)
        if facts is not None:
            spoke = bool(quick and report)
            if spoke:  # The model only adds what a tool answered.
                yield f"{report} "
            timed = not outcome.read or any(entity.domain in AGENDA for entity in outcome.read)
            speaker = session.speaker(
                reporter.book.text("answer_in"), timed and not outcome.results
            )
            async with aclosing(speaker.speak(facts)) as words:
                async for text in words:
                    spoke = True
                    yield text
            if spoke:
                return
    if text := _in_own_words(outcome, reporter, report):
        yield text


def _facts(outcome: Outcome, report: str, quick: bool) -> str | None:
    """What the model is given to word a reply from. None if the reply needs no model."""
    if outcome.readings:
        has_calendar = any(entity.domain == "calendar" for entity in outcome.read)
        return "\n".join(["Readings:", *outcome.readings]) + _ON_CALENDARS * has_calendar
    answers = tool_answers(outcome.results)
    if outcome.results and (answers or not quick):
        return "\n".join(filter(None, (report and f"Done just now: {report}", answers)))
    return "" if outcome.plan and outcome.plan.purpose is Purpose.CHAT else None


def _in_own_words(outcome: Outcome, reporter: Reporter, report: str) -> str:
    plan, verdict, book = outcome.plan, outcome.verdict, reporter.book
    parts = [report, outcome.told]
    parts += [*dict.fromkeys(book.statement(k, name=name) for k, name in verdict.refusals)]
    if verdict.confirm:
        parts.append(reporter.confirmation(verdict.confirm))
    elif verdict.which:
        parts.append(reporter.choice(verdict.which))
    elif verdict.either:
        parts.append(reporter.confirmation(verdict.either, "or"))
    elif verdict.question:
        parts.append(verdict.question)
    if any(parts) or plan is None:
        return " ".join(filter(None, parts))
    if plan.purpose is Purpose.QUESTION and plan.subjects and not outcome.read:
        return book.statement("no_entity", name=plan.subjects[0].name)
    return book.statement("nothing") if plan.purpose in (Purpose.ACT, Purpose.NOTHING) else ""
