"""Speaks an outcome. The model may word it only when nothing failed and nothing is asked."""

from collections.abc import AsyncGenerator
from contextlib import aclosing

from homeassistant.components.conversation import ConversationResult
from homeassistant.helpers.intent import IntentResponse

from ..context import TurnContext
from ..model.session import Consultation
from ..model.talk import GO_ON, talk, tool_answers
from ..model.warmer import TALK
from ..types import Outcome, Reading
from .chat_log import Reply, each_of
from .outcomes import account_of, apology_for, excuse_for, words_for


async def async_say(
    context: TurnContext, outcome: Outcome, reply: Reply, model: Consultation, quick: bool
) -> ConversationResult:
    """Unless confirmations are `quick`, the model words those too."""
    await reply.async_record(account_of(context, outcome, model.requests), outcome.failed)
    async with aclosing(_speech(context, outcome, reply, model, quick)) as words:
        await reply.async_say(words)
    failed = not reply.spoken.strip() or (outcome.talks and model.error is not None)
    if failed:
        await reply.async_say(each_of(" " * bool(reply.spoken) + _excuse(context, model)))
    return reply.result(account_of(context, outcome, model.requests), outcome.results, failed)


async def async_pass_on(
    reply: Reply, reading: Reading, response: IntentResponse
) -> ConversationResult:
    """Give the answer of Home Assistant's own handler."""
    ids = [state.entity_id for state in response.matched_states or response.unmatched_states]
    account = {"route": reading.route.value, "intent": reading.kind, "entities": ids}
    await reply.async_record(account, response.error_code is not None)
    await reply.async_say(each_of(response.speech.get("plain", {}).get("speech", "")))
    return reply.passing_on(response, account, reply.chat_log.continue_conversation)


async def _speech(
    context: TurnContext, outcome: Outcome, reply: Reply, model: Consultation, quick: bool
) -> AsyncGenerator[str]:
    verdict, own, answers = (
        outcome.verdict,
        words_for(context, outcome),
        tool_answers(outcome.results),
    )
    is_open = outcome.offered or verdict.refusals or outcome.failed or verdict.allowed.question
    is_wanted = outcome.talks or (not is_open and (answers or (outcome.results and not quick)))
    session, spoke = await model.async_open() if is_wanted else None, False
    if session and session.engine.has_budget:
        sentence = outcome.reading.sentence
        notes = [*session.instructions.changing, context.dialogue.notes, answers]
        notes += [GO_ON] * (
            outcome.reading.kind == "chat.more" and any(e.is_talk for e in reply.past)
        )
        if own and quick:  # The model only adds what a tool answered.
            spoke = True
            yield f"{own} "
        elif own:
            notes.append(f"Done just now: {own}")
        words = talk(session.engine, context, session.prefixes[TALK], reply.past, sentence, notes)
        with model.noting_errors():
            async with aclosing(words):
                async for text in words:
                    spoke = True
                    yield text
    if own and not spoke:
        yield own


def _excuse(context: TurnContext, model: Consultation) -> str:
    """Why the model did not answer."""
    book = context.phrasebook
    if model.error:
        return apology_for(book, model.error)
    if model.session:
        return book.statement("silent")
    return excuse_for(book, model.readiness)
