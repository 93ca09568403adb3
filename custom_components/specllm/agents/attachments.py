"""Turns an AI Task's attachments into the image parts of a chat message."""

from base64 import b64encode
from collections.abc import Sequence

from homeassistant.components.conversation import Attachment
from homeassistant.core import HomeAssistant

from ..client.api import Json
from ..client.exceptions import refusal

MOST_MIB = 23  # In base64 they are a third larger, and the engine takes a request of 32 MiB.


async def async_image_parts(hass: HomeAssistant, attachments: Sequence[Attachment]) -> list[Json]:
    """Give each as a data URL, so that the upstream needs no way into Home Assistant."""
    return await hass.async_add_executor_job(_image_parts, attachments)


def _image_parts(attachments: Sequence[Attachment]) -> list[Json]:
    parts, room = [], MOST_MIB * 2**20
    for attachment in attachments:
        name, kind = attachment.media_content_id, attachment.mime_type
        if not kind.startswith("image/"):
            raise refusal("attachment_not_an_image", name=name, kind=kind)
        try:
            with attachment.path.open("rb") as file:
                image = file.read(room + 1)
        except OSError as err:
            raise refusal("attachment_unreadable", name=name) from err
        if (room := room - len(image)) < 0:
            raise refusal("attachments_too_large", limit=str(MOST_MIB))
        url = f"data:{kind};base64,{b64encode(image).decode()}"
        parts.append({"type": "image_url", "image_url": {"url": url}})
    return parts
