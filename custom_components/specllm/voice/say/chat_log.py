"""Writes a turn to the chat log, and reads earlier ones back, whichever agent had them."""

from collections.abc import AsyncGenerator, AsyncIterable, Sequence
from dataclasses import dataclass, field
from time import monotonic
from typing import Any

from homeassistant.components.conversation import (
    AssistantContent,
    ChatLog,
    Content,
    ConversationInput,
    ConversationResult,
    UserContent,
)
from homeassistant.components.conversation.chat_log import ToolResultContent
from homeassistant.helpers import intent, llm

from ...client.api import Json
from ..types import Caller, Result

RECORD = "specllm_plan"  # The name under which a turn's account shows in Assist's debug view.
QUESTION_MARKS = ("?", "？", ";", "؟")


@dataclass
class PastTurn:
    """`sentence` is empty where the assistant spoke first."""

    sentence: str = ""
    speech: str = ""
    entity_ids: list[str] = field(default_factory=list)
    turn_id: str = ""
    is_talk: bool = True  # Any other speech is about the home, and goes stale.

    @property
    def question(self) -> str:
        return self.speech if self.speech.rstrip().endswith(QUESTION_MARKS) else ""


def past_turns(content: Sequence[Content]) -> list[PastTurn]:
    """The whole turns before the current one."""
    turns: list[PastTurn] = []
    for item in content[1:]:  # The first is Home Assistant's system prompt.
        if isinstance(item, UserContent) or not turns:
            turns.append(PastTurn(item.content if isinstance(item, UserContent) else ""))
        if isinstance(item, AssistantContent) and item.content:
            turns[-1].speech = item.content
        elif isinstance(item, ToolResultContent):
            _read_result(turns[-1], item)
    return turns[:-1]


class Reply:
    """A turn's speech and account. A streaming pipeline speaks only what comes as deltas."""

    def __init__(self, said: ConversationInput, chat_log: ChatLog, caller: Caller) -> None:
        self.said, self.chat_log, self._agent_id = said, chat_log, caller.agent_id
        self.past = past_turns(chat_log.content)
        # The chat log must not run this call itself, so it is marked as external.
        self._call = llm.ToolInput(RECORD, {"sentence": said.text[:1000]}, external=True)
        self.turn_id, self.spoken = self._call.id, ""
        self.first_words_at: float | None = None

    async def async_record(self, account: Json, failed: bool) -> None:
        """The chat log took bare data before Home Assistant 2026.10."""
        result: Json = {"role": "tool_result", "tool_call_id": self.turn_id, "tool_name": RECORD}
        if hasattr(llm, "ToolResult"):
            result["result"] = llm.ToolResult(data=account, error=failed)
        else:
            result["tool_result"] = account
        await self._stream(each_of({"role": "assistant", "tool_calls": [self._call]}, result))

    async def async_say(self, words: AsyncIterable[str]) -> None:
        async def deltas() -> AsyncGenerator[Json]:
            yield {"role": "assistant"}
            async for text in words:
                self.first_words_at = self.first_words_at or monotonic()
                self.spoken += text
                yield {"content": text}

        await self._stream(deltas())

    def result(
        self, account: Json, results: Sequence[Result] = (), failed: bool = False
    ) -> ConversationResult:
        response, chat_log = intent.IntentResponse(self.said.language), self.chat_log
        if failed:
            response.async_set_error(intent.IntentResponseErrorCode.FAILED_TO_HANDLE, "")
        targets: tuple[list[intent.IntentResponseTarget], ...] = ([], [])
        for result in results:
            if entity := result.step.entity:
                kind = intent.IntentResponseTargetType.ENTITY
                target = intent.IntentResponseTarget(entity.name, kind, entity.entity_id)
                targets[bool(result.problem)].append(target)
        response.async_set_results(*targets)
        return self.passing_on(response, account, chat_log.continue_conversation and not failed)

    def passing_on(
        self, response: intent.IntentResponse, account: Json, goes_on: bool = False
    ) -> ConversationResult:
        response.async_set_speech(self.spoken.strip(), extra_data=account)
        self.chat_log.async_trace(account)
        return ConversationResult(response, self.chat_log.conversation_id, goes_on)

    async def _stream(self, deltas: AsyncIterable[Any]) -> None:
        async for _ in self.chat_log.async_add_delta_content_stream(self._agent_id, deltas):
            pass


async def each_of[T](*items: T) -> AsyncGenerator[T]:
    for item in items:
        yield item


def _read_result(turn: PastTurn, item: Any) -> None:
    data = dict(item.result.data if hasattr(item, "result") else item.tool_result)
    turn.is_talk = item.tool_name == RECORD and bool(data.get("talk"))
    if item.tool_name == RECORD:
        turn.turn_id = item.tool_call_id
        turn.entity_ids += data.get("entities", ())
    elif isinstance(details := data.get("data"), dict):  # Home Assistant's own agent had it.
        turn.entity_ids += (target.get("id") for target in details.get("success", ()))
