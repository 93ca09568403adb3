"""Records each turn in the chat log, and reads earlier turns back, whichever agent had them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from homeassistant.components.conversation import AssistantContent, Content, UserContent
from homeassistant.components.conversation.chat_log import ToolResultContent
from homeassistant.helpers import llm

from ..api import Json
from .plan import Call

RECORD = "specllm_plan"  # The name under which a turn's account shows in Assist's debug view.
# Old turns go several at a time, because each cut means reading the rest again.
FEWEST_TURNS, DROPPED_AT_ONCE = 2, 6
HISTORY_CHARACTERS = 4000
QUESTION_MARKS = ("?", "？", ";", "؟")


@dataclass
class PastTurn:
    """`sentence` is empty where the assistant spoke first."""

    sentence: str = ""
    speech: str = ""
    calls: list[Call] = field(default_factory=list)
    entity_ids: list[str] = field(default_factory=list)
    record_id: str = ""
    topic: str = ""
    has_readings: bool = False  # Its speech holds states, which go stale.

    @property
    def question(self) -> str:
        return self.speech if self.speech.rstrip().endswith(QUESTION_MARKS) else ""


def past_turns(content: Sequence[Content]) -> list[PastTurn]:
    """The latest whole turns before the current one."""
    turns: list[PastTurn] = []
    for item in content[1:]:  # The first is Home Assistant's system prompt.
        if isinstance(item, UserContent) or not turns:
            turns.append(PastTurn(item.content if isinstance(item, UserContent) else ""))
        if isinstance(item, AssistantContent) and item.content:
            turns[-1].speech = item.content
        elif isinstance(item, ToolResultContent):
            _read_result(turns[-1], item)
    turns = turns[:-1]
    kept = turns[max(0, len(turns) - FEWEST_TURNS) // DROPPED_AT_ONCE * DROPPED_AT_ONCE :]
    while kept[1:] and sum(len(t.sentence) + len(t.speech) for t in kept) > HISTORY_CHARACTERS:
        del kept[0]
    return kept


def record(call: llm.ToolInput, account: Json, failed: bool) -> list[Any]:
    """A turn's account as deltas. The chat log took bare data before Home Assistant 2026.10."""
    result: Json = {"role": "tool_result", "tool_call_id": call.id, "tool_name": call.tool_name}
    if hasattr(llm, "ToolResult"):
        result["result"] = llm.ToolResult(data=account, error=failed)
    else:
        result["tool_result"] = account
    return [{"role": "assistant", "tool_calls": [call]}, result]


def _read_result(turn: PastTurn, item: Any) -> None:
    data = dict(item.result.data if hasattr(item, "result") else item.tool_result)
    if item.tool_name == RECORD:
        turn.record_id, turn.topic = item.tool_call_id, data.get("topic", "")
        turn.calls = [Call(name, arguments) for name, arguments in data.get("plan", ())]
        turn.entity_ids += data.get("entities", ())
        turn.has_readings |= bool(data.get("read"))
    elif isinstance(details := data.get("data"), dict):  # Home Assistant's own agent had it.
        turn.entity_ids += (target.get("id") for target in details.get("success", ()))
        turn.has_readings |= data.get("response_type") == "query_answer"
