"""What the user hears when the engine cannot answer."""

from contextvars import ContextVar

from homeassistant.components import conversation
from homeassistant.core import HomeAssistant
from homeassistant.helpers import intent

# These are spoken, so they follow the pipeline's language and not the frontend's.
_PHRASES = {
    "en": {
        "warming": "I'm still getting ready. Please try again in a moment.",
        "down": "Sorry, I can't reach my language model right now.",
        "silent": "Sorry, I have no answer to that.",
    },
    "de": {
        "warming": "Ich bereite mich noch vor. Bitte versuche es gleich noch einmal.",
        "down": "Ich kann mein Sprachmodell gerade leider nicht erreichen.",
        "silent": "Darauf habe ich leider keine Antwort.",
    },
    "es": {
        "warming": "Todavía me estoy preparando. Inténtalo de nuevo en un momento.",
        "down": "Lo siento, ahora no puedo conectar con mi modelo de lenguaje.",
        "silent": "Lo siento, no tengo respuesta para eso.",
    },
    "fr": {
        "warming": "Je me prépare encore. Réessayez dans un instant.",
        "down": "Désolé, mon modèle de langage est injoignable pour le moment.",
        "silent": "Désolé, je n'ai pas de réponse.",
    },
    "hu": {
        "warming": "Még készülődöm. Kérlek, próbáld újra egy kicsit később.",
        "down": "Sajnálom, most nem érem el a nyelvi modellt.",
        "silent": "Sajnálom, erre nincs válaszom.",
    },
    "ja": {
        "warming": "まだ準備中です。少し待ってからもう一度お試しください。",
        "down": "すみません、現在言語モデルに接続できません。",
        "silent": "すみません、お答えできません。",
    },
}
# Agents that fall back on each other must not do so for ever.
_falling_back: ContextVar[bool] = ContextVar("specllm_falling_back", default=False)


def phrase(key: str, language: str) -> str:
    """`warming`, `down` or `silent`, in the language or else in English."""
    return _PHRASES.get(language[:2].casefold(), _PHRASES["en"])[key]


async def async_fall_back(
    hass: HomeAssistant, agent_id: str | None, said: conversation.ConversationInput, log_id: str
) -> conversation.ConversationResult | None:
    """The other agent's answer, unless there is no such agent or it could not help."""
    if not agent_id or _falling_back.get() or not conversation.async_get_agent_info(hass, agent_id):
        return None
    token = _falling_back.set(True)
    try:
        result = await conversation.async_converse(
            hass,
            said.text,
            log_id,
            said.context,
            said.language,
            agent_id,
            said.device_id,
            said.satellite_id,
            said.extra_system_prompt,
        )
    finally:
        _falling_back.reset(token)
    return None if result.response.response_type is intent.IntentResponseType.ERROR else result
