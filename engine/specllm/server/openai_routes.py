"""OpenAI's routes: models, chat completions and text completions."""

import time
from collections.abc import Callable

from aiohttp import web

from specllm.chat.request import ChatRequest, TextRequest
from specllm.errors import RequestError
from specllm.governor.engine import Engine
from specllm.governor.replies import Figures, Token
from specllm.governor.work import Handle
from specllm.server import openai_request
from specllm.server.body import read_body
from specllm.server.bridge import Mailbox, outcome, submitted
from specllm.server.failures import describe
from specllm.server.openai_reply import ChatReply, Json, TextReply
from specllm.server.openai_request import Body
from specllm.server.sse import EventStream, event_stream

_TEXT_MAX_TOKENS = 16  # OpenAI's default for /v1/completions.


def add_routes(app: web.Application, engine: Engine) -> None:
    """Add the routes under /v1."""
    started = int(time.time())

    def card(name: str) -> Json:
        return {"id": name, "object": "model", "created": started, "owned_by": "specllm"}

    async def models(request: web.Request) -> web.Response:
        cards = [card(name) for name in engine.resident_models()]
        return web.json_response({"object": "list", "data": cards})

    async def model(request: web.Request) -> web.Response:
        name = request.match_info["model"]
        if name not in engine.resident_models():
            raise RequestError("That model is not loaded.", "model", "model_not_found")
        return web.json_response(card(name))

    async def chat(request: web.Request) -> web.StreamResponse:
        body = await read_body(request, "ChatRequest")
        return await _complete(request, engine, body, openai_request.chat_request, ChatReply, None)

    async def text(request: web.Request) -> web.StreamResponse:
        body = await read_body(request, "TextRequest")
        return await _complete(
            request, engine, body, openai_request.text_request, TextReply, _TEXT_MAX_TOKENS
        )

    app.router.add_get("/v1/models", models)
    app.router.add_get("/v1/models/{model:.+}", model)
    app.router.add_post("/v1/chat/completions", chat)
    app.router.add_post("/v1/completions", text)


async def _complete(
    request: web.Request,
    engine: Engine,
    body: Body,
    translate: Callable[[Body], ChatRequest | TextRequest],
    shape: type[TextReply],
    default_max_tokens: int | None,
) -> web.StreamResponse:
    body = openai_request.without_nulls(body)
    extras = openai_request.extras(body)
    streamed = body.get("stream", False)
    mailbox: Mailbox[object] = Mailbox()
    gathered: list[object] = []

    def submit() -> Handle[Figures]:
        return engine.submit(
            translate(body),
            openai_request.sampling(body),
            openai_request.max_tokens(body, default_max_tokens),
            model=openai_request.model_name(body),
            mode=extras.get("mode"),
            priority=extras.get("priority", "normal"),
            on_event=mailbox.post if streamed else gathered.append,
            trace=streamed and extras.get("trace", False),
            top_logprobs=openai_request.top_logprobs(body),
        )

    async with submitted(request, submit) as handle:
        reply = shape(handle.id, str(handle.model))
        if not streamed:
            figures = await outcome(handle)
            return web.json_response(reply.whole(gathered, figures))
        usage_apart = bool(body.get("stream_options", {}).get("include_usage"))
        async with event_stream(request) as stream:
            await _relay(stream, reply, handle, mailbox, usage_apart)
        return stream.response


async def _relay(
    stream: EventStream,
    reply: TextReply,
    handle: Handle[Figures],
    mailbox: Mailbox[object],
    usage_apart: bool,
) -> None:
    """The worker never waits for a slow client, whose chunks simply grow."""
    handle.future.add_done_callback(mailbox.post)
    await stream.send(reply.chunk([]))
    finished = False
    while not finished:
        events = await stream.wait_for(mailbox.take)
        if finished := handle.future in events:
            del events[events.index(handle.future) :]
        if events:
            chunk = reply.chunk(events)
            if tokens := [event for event in events if isinstance(event, Token)]:
                chunk["specllm_tokens"] = [{"text": t.text, "source": t.source} for t in tokens]
            await stream.send(chunk)
    try:
        endings = reply.last_chunks(await outcome(handle), usage_apart)
    except Exception as error:  # The status line has gone, so the error travels as a chunk.
        endings = [describe(error)[1]]
    for ending in endings:
        await stream.send(ending)
    await stream.write("data: [DONE]")
