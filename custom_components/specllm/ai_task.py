"""AI Tasks: text or structured data, written at background priority so that voice goes first."""

import json
from dataclasses import replace
from functools import partial
from typing import Any

import voluptuous as vol
from homeassistant.components import ai_task, conversation
from homeassistant.core import HomeAssistant
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .agents.attachments import async_image_parts
from .agents.schemas import closed, to_json_schema
from .agents.subentries import async_follow_subentries
from .client.api import Json
from .client.exceptions import SpecLLMDataError, SpecLLMNoUpstreamError
from .const import DEFAULT_MODEL, DOMAIN, SUBENTRY_AI_TASK
from .coordinator import SpecLLMConfigEntry
from .entity import SpecLLMSubentryEntity
from .needs import READY

PARALLEL_UPDATES = 0  # The engine has its own queue.


async def async_setup_entry(
    hass: HomeAssistant, entry: SpecLLMConfigEntry, add_entities: AddConfigEntryEntitiesCallback
) -> None:
    """Add an entity for each AI Task subentry."""
    await async_follow_subentries(hass, entry, SUBENTRY_AI_TASK, partial(SpecLLMTask, entry))


class SpecLLMTask(SpecLLMSubentryEntity, ai_task.AITaskEntity):
    """Answers `ai_task.generate_data`."""

    _attr_supported_features = (
        ai_task.AITaskEntityFeature.GENERATE_DATA | ai_task.AITaskEntityFeature.SUPPORT_ATTACHMENTS
    )

    async def _async_generate_data(
        self, task: ai_task.GenDataTask, chat_log: conversation.ChatLog
    ) -> ai_task.GenDataTaskResult:
        if chat_log.llm_api:
            raise HomeAssistantError(translation_domain=DOMAIN, translation_key="task_with_tools")
        status, needs = await self.coordinator.async_status(), self.needs
        if task.attachments:
            # No local model reads images, so it does not matter which one the task names.
            needs = replace(needs, model=DEFAULT_MODEL)
            if not needs.upstream(status):
                raise SpecLLMNoUpstreamError
        if needs.model != DEFAULT_MODEL and needs.readiness(status) != READY:
            await self.coordinator.own_models.async_require(needs.model)
        request = self.base_request("background", status) | {"model": needs.model}
        request["messages"] = [
            await self._async_message(content)
            for content in chat_log.content
            if not isinstance(content, conversation.ToolResultContent)
            and (content.content or getattr(content, "attachments", None))
        ]
        if task.structure:
            schema = {"name": "data", "schema": closed(to_json_schema(task.structure))}
            request["response_format"] = {"type": "json_schema", "json_schema": schema}
        text, figures = await self.coordinator.client.complete(request)
        chat_log.async_add_assistant_content_without_tools(
            conversation.AssistantContent(self.entity_id, text)
        )
        is_cut = figures.get("finish_reason") == "length"
        if not task.structure:
            return ai_task.GenDataTaskResult(chat_log.conversation_id, text + "…" * is_cut)
        if is_cut:
            raise HomeAssistantError(
                translation_domain=DOMAIN,
                translation_key="data_cut_off",
                translation_placeholders={"tokens": str(figures["output_tokens"])},
            )
        return ai_task.GenDataTaskResult(chat_log.conversation_id, _checked(text, task))

    async def _async_message(
        self,
        content: conversation.SystemContent
        | conversation.UserContent
        | conversation.AssistantContent,
    ) -> Json:
        if isinstance(content, conversation.UserContent) and content.attachments:
            images = await async_image_parts(self.hass, content.attachments)
            return {"role": "user", "content": [{"type": "text", "text": content.content}, *images]}
        return {"role": content.role, "content": content.content}


def _checked(text: str, task: ai_task.GenDataTask) -> Any:
    """The grammar gives the right shape, but only a selector knows, say, what an entity ID is."""
    assert task.structure
    try:
        data = json.loads(text)
        task.structure(data)
    except (ValueError, vol.Invalid) as err:
        raise SpecLLMDataError(str(err)) from err
    return data
