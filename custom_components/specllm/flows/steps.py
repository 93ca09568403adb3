"""What every dialog with an engine does: show a form with its error, or give up."""

from typing import Any

import voluptuous as vol
from homeassistant.data_entry_flow import FlowHandler, FlowResult
from homeassistant.helpers import selector

from ..client.api import Json, SpecLLMClient
from ..client.exceptions import SpecLLMError
from ..client.manual import async_manual_url

SECRET = selector.TextSelector({"type": selector.TextSelectorType.PASSWORD})


class EngineSteps[ResultT: FlowResult[Any, Any]](FlowHandler[Any, ResultT, Any]):
    """`failure` is shown once, on the next form."""

    client: SpecLLMClient
    failure: SpecLLMError | None = None

    def show_form(
        self,
        step_id: str,
        schema: vol.Schema,
        values: Json | None = None,
        errors: dict[str, str] | None = None,
        **placeholders: str,
    ) -> ResultT:
        """Show a form with what the user typed and what went wrong, if anything did."""
        failure, self.failure = self.failure, None
        return self.async_show_form(
            step_id=step_id,
            data_schema=self.add_suggested_values_to_schema(schema, values),
            errors=errors or ({"base": failure.key} if failure else None),
            description_placeholders={
                "detail": failure.detail if failure else "",
                **self.context.get("title_placeholders", {}),
                **placeholders,
            },
        )

    def manual_link(self, section: str) -> dict[str, str]:
        """Give the placeholders around a link. A markdown one would be taken for a dashboard's."""
        url = f"{async_manual_url(self.hass, self.client.url)}#{section}"
        return {"link": f'<a href="{url}" target="_blank">', "end_link": "</a>"}

    def give_up(self, err: SpecLLMError) -> ResultT:
        """End the dialog, because the engine does not answer or cannot be used."""
        return self.async_abort(reason="unavailable", description_placeholders={"detail": str(err)})
