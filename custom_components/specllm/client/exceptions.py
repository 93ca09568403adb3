"""What can go wrong with an engine, as errors that Home Assistant can show in any language."""

from homeassistant.exceptions import HomeAssistantError, ServiceValidationError

from ..const import DOMAIN


class SpecLLMError(HomeAssistantError):
    """Any failure. `key` names its text under both `exceptions` and `config.error`."""

    key = "engine_error"

    def __init__(self, detail: str = "", code: str | None = None) -> None:
        """Keep the engine's own sentence and its stable code, where it sent them."""
        super().__init__(
            translation_domain=DOMAIN,
            translation_key=self.key,
            translation_placeholders={"detail": detail},
        )
        self.detail = detail
        self.code = code


class SpecLLMConnectionError(SpecLLMError):
    """The engine cannot be reached, or went away in the middle of an answer."""

    key = "cannot_connect"


class SpecLLMTLSError(SpecLLMConnectionError):
    """The address speaks no TLS, or its certificate is not trusted."""

    key = "tls_failed"


class SpecLLMProtocolError(SpecLLMConnectionError):
    """Something answered, but it is not an engine."""

    key = "not_an_engine"


class SpecLLMAuthError(SpecLLMError):
    """The token is missing or wrong."""

    key = "invalid_auth"


class SpecLLMBusyError(SpecLLMError):
    """The model is still loading, or the queue is full."""

    key = "engine_busy"


class SpecLLMUpstreamError(SpecLLMError):
    """The engine is sound, and its upstream is off, has failed or has refused."""

    key = "upstream_error"


class SpecLLMNoUpstreamError(SpecLLMError):
    """The request has images, and may go to no upstream."""

    key = "needs_upstream"


class SpecLLMNoModelError(SpecLLMError):
    """The engine is set to run with no language model, and the request needs one."""

    key = "no_language_model"


class SpecLLMVersionError(SpecLLMError):
    """The engine speaks another version of the API."""

    key = "version_mismatch"


class SpecLLMTooOldError(SpecLLMError):
    """The engine is of an earlier release, and lacks what this one relies on."""

    key = "engine_too_old"


class SpecLLMAddressError(SpecLLMError):
    """What the user typed cannot be read as an address."""

    key = "invalid_address"


class SpecLLMDataError(SpecLLMError):
    """A structured reply does not fit its structure."""

    key = "invalid_data"


def refusal(key: str, **placeholders: str) -> ServiceValidationError:
    """Give the error for a call that cannot be carried out as it is."""
    return ServiceValidationError(
        translation_domain=DOMAIN, translation_key=key, translation_placeholders=placeholders
    )
