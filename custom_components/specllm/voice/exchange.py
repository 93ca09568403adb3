"""One sentence and its reply, as Home Assistant's chat log and pipeline take them."""

from collections.abc import AsyncGenerator, AsyncIterable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from homeassistant.components.conversation import ChatLog, ConversationInput, ConversationResult
from homeassistant.helpers import intent, llm

from ..api import Json
from . import history
from .say.phrasebook import Phrasebook
from .turn import Turn


@dataclass(frozen=True)
class Exchange:
    said: ConversationInput
    chat_log: ChatLog
    book: Phrasebook
    agent_id: str

    @cached_property
    def past(self) -> list[history.PastTurn]:
        return history.past_turns(self.chat_log.content)

    async def finish(self, turn: Turn) -> ConversationResult:
        """Speak a turn that has been decided. Raises SpecLLMError if the model must word it."""
        await self._stream(turn.deltas())
        if not turn.spoken:
            return await self.fail(self.book.statement("silent"))
        response = intent.IntentResponse(self.said.language)
        response.async_set_speech(turn.spoken.strip(), extra_data=turn.account)
        targets: tuple[list[intent.IntentResponseTarget], ...] = ([], [])
        for result in turn.outcome.results:
            if (entity := result.step.entity) and entity.entity_id in turn.at.home.by_id:
                kind = intent.IntentResponseTargetType.ENTITY
                target = intent.IntentResponseTarget(entity.name, kind, entity.entity_id)
                targets[bool(result.problem)].append(target)
        response.async_set_results(*targets)
        return self._result(response, turn.account)

    async def pass_on(self, response: intent.IntentResponse, account: Json) -> ConversationResult:
        """Give the answer of Home Assistant's own handler."""
        speech = response.speech.get("plain", {}).get("speech", "")
        states = response.matched_states or response.unmatched_states
        account = account | {"entities": [state.entity_id for state in states]}
        call = llm.ToolInput(history.RECORD, {"sentence": self.said.text}, external=True)
        deltas = history.record(call, account, response.error_code is not None)
        await self._stream(_each([*deltas, {"role": "assistant", "content": speech}]))
        response.async_set_speech(speech, extra_data=account)
        return self._result(response, account)

    async def fail(self, text: str) -> ConversationResult:
        """Say an error as a delta too: a pipeline that is streaming speaks nothing else."""
        await self._stream(_each([{"role": "assistant", "content": text}]))
        response = intent.IntentResponse(self.said.language)
        response.async_set_error(intent.IntentResponseErrorCode.FAILED_TO_HANDLE, text)
        return ConversationResult(response, self.chat_log.conversation_id)

    def _result(self, response: intent.IntentResponse, account: Json) -> ConversationResult:
        chat_log = self.chat_log
        chat_log.async_trace(account)
        return ConversationResult(
            response, chat_log.conversation_id, chat_log.continue_conversation
        )

    async def _stream(self, deltas: AsyncIterable[Any]) -> None:
        async for _ in self.chat_log.async_add_delta_content_stream(self.agent_id, deltas):
            pass


async def _each(deltas: Iterable[Any]) -> AsyncGenerator[Any]:
    for delta in deltas:
        yield delta
