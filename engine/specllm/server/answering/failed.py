"""The row of a request that failed. It names the cause, and holds none of the request's words."""

from specllm.errors import RequestError, error_text
from specllm.upstream.link import UpstreamError

_OWN_WORDS = ("context_length_exceeded", "does_not_fit", "body_too_large", "request_timeout")
# The messages of these errors may quote a name, a field or a schema.
_CAUSES = {
    "invalid_json": "The request was not valid JSON.",
    "invalid_reply": "The model's answer did not fit the request's tools or schema.",
    "limit_exceeded": "The request was over a size limit.",
    "too_large": "The request was over a size limit.",
    "missing_required_parameter": "The request lacked something that is required.",
    "unknown_parameter": "The request had a setting that the engine does not support.",
    "model_not_found": "The request named a model that is not loaded.",
    "needs_upstream": "The request had an image, and could not go to an upstream.",
    "no_model": "The engine is set to run with no language model.",
    "not_ready": "No language model was ready.",
    "queue_full": "Too many requests were waiting.",
}


def cause_of(error: BaseException) -> str:
    if isinstance(error, UpstreamError):
        return error.summary
    if not isinstance(error, RequestError):
        return error_text(error)
    if error.code in _OWN_WORDS:
        return str(error)
    return _CAUSES.get(error.code or "", "The request was not valid. Its client was told why.")
