"""OpenAI's routes that generate: chat completions, text completions and responses."""

from collections.abc import Callable
from functools import partial

from aiohttp import web

from specllm.errors import RequestError
from specllm.server.answering.attempt import Ask, Attempt
from specllm.server.answering.dispatcher import Dispatcher
from specllm.server.http.body import read_body, with_room_for_images
from specllm.server.http.bridge import parsed
from specllm.server.http.failures import describe
from specllm.server.http.sse import EventStream, event_stream
from specllm.server.protocols import chat_completions, completions, openai
from specllm.server.protocols.openai import Json, WireFormat, Writer
from specllm.server.protocols.responses_input import ChatRewrite
from specllm.server.protocols.responses_output import ItemWriter


def add_routes(app: web.Application, dispatcher: Dispatcher) -> None:
    """Add the routes."""
    for wire in (chat_completions.FORMAT, completions.FORMAT):
        app.router.add_post(wire.path, partial(_complete, dispatcher, wire))
    app.router.add_post("/v1/responses", partial(_respond, dispatcher))


async def _complete(
    dispatcher: Dispatcher, wire: WireFormat, request: web.Request
) -> web.StreamResponse:
    request = with_room_for_images(request, dispatcher.engine.upstream)
    with dispatcher.listing_refusals():
        body = await read_body(request, wire.schema_name)
    body = openai.normalised(body, wire.default_max_tokens)
    return await _answer(dispatcher, Ask(request, wire, body), partial(wire.writer, body=body))


async def _respond(dispatcher: Dispatcher, request: web.Request) -> web.StreamResponse:
    request = with_room_for_images(request, dispatcher.engine.upstream)
    with dispatcher.listing_refusals():
        body = openai.without_nulls(await read_body(request, "ResponsesRequest"))
    rewrite = ChatRewrite(body)
    try:
        with dispatcher.listing_refusals():
            chat = openai.normalised(await parsed(len(await request.read()), rewrite.checked))
        ask = Ask(request, chat_completions.FORMAT, chat)
        writer = partial(ItemWriter, body=body, in_client_terms=rewrite.in_client_terms)
        return await _answer(dispatcher, ask, writer)
    except RequestError as error:
        raise RequestError(*rewrite.in_client_terms(str(error), error.param), error.code) from None


async def _answer(
    dispatcher: Dispatcher, ask: Ask, make_writer: Callable[[str, str], Writer]
) -> web.StreamResponse:
    async with dispatcher.answering(ask) as attempt:
        writer = make_writer(attempt.id, attempt.model)
        if not ask.streamed:
            return web.json_response(writer.whole(attempt.events, attempt.task.result()))
        async with event_stream(ask.request) as stream:
            await _relay(stream, writer, attempt)
        return stream.response


async def _relay(stream: EventStream, writer: Writer, attempt: Attempt) -> None:
    """The model never waits for a slow client, whose chunks simply grow."""

    async def send(chunks: list[Json]) -> None:
        for chunk in chunks:
            await stream.send(chunk, chunk.get("type"))

    await send(writer.opening())
    while events := await stream.wait_for(attempt.take):
        await send(writer.middle(events))
    if attempt.error:  # The status line has gone, so the error travels as a chunk.
        await send(writer.failing(describe(attempt.error)[1]))
    else:
        await send(writer.closing(attempt.task.result()))
    if writer.end_mark:
        await stream.write(writer.end_mark)
