"""The one place where errors become responses, all in OpenAI's shape."""

from typing import Any

from aiohttp import web
from aiohttp.typedefs import Handler

from specllm.errors import ModelError, RequestError, StorageError, error_code, log_failure

# Any other RequestError is a 400.
_STATUSES = {
    "invalid_api_key": 401,
    "forbidden_host": 403,
    "forbidden_origin": 403,
    "not_found": 404,
    "model_not_found": 404,
    "home_not_found": 404,
    "request_timeout": 408,
    "conflict": 409,
    "no_model": 409,
    "download_refused": 409,
    "does_not_fit": 409,
    "disk_full": 409,
    "body_too_large": 413,
    "invalid_reply": 422,
    "queue_full": 429,
    "upstream_failed": 502,
    "not_ready": 503,
    "upstream_unavailable": 503,
}
_TYPES = {401: "authentication_error", 403: "permission_error", 429: "rate_limit_error"}
_HEADERS = {
    401: {"WWW-Authenticate": "Bearer"},
    429: {"Retry-After": "2"},
    503: {"Retry-After": "5"},
}


def describe(error: BaseException) -> tuple[int, dict[str, Any]]:
    """The status and the body that tell a client about `error`."""
    message, param = str(error), None
    if isinstance(error, RequestError):
        status, param, code = _STATUSES.get(error.code or "", 400), error.param, error.code
    elif isinstance(error, StorageError):
        status, code = 507, "storage_failed"
    elif isinstance(error, ModelError):
        status, code = 409, error_code(error)
    elif isinstance(error, web.HTTPException):
        status, code = error.status, error.reason.lower().replace(" ", "_")
        message = f"{error.reason}. The routes are listed at /openapi.json."
    else:
        log_failure("A request", error)
        status, code = 500, "internal_error"
        message = "The engine met a fault of its own. Its log says where."
    kind = _TYPES.get(status, "server_error" if status >= 500 else "invalid_request_error")
    return status, {"error": {"message": message, "type": kind, "param": param, "code": code}}


@web.middleware
async def answer_errors(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Answer whatever a handler raises."""
    try:
        return await handler(request)
    except Exception as error:
        status, body = describe(error)
        response = web.json_response(body, status=status, headers=_HEADERS.get(status))
        if isinstance(error, web.HTTPMethodNotAllowed):
            response.headers["Allow"] = error.headers["Allow"]
        return response
