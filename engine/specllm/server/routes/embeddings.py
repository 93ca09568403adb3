"""OpenAI's embeddings, from the reader's base encoder or from the upstream."""

import asyncio
import base64
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from aiohttp import web

from specllm.errors import RequestError
from specllm.runtime.engine import Engine
from specllm.server.http.body import read_body, read_bytes, with_room_for_images
from specllm.server.http.bridge import parsed
from specllm.server.routes.upstream import forward
from specllm.upstream.client import Client
from specllm.validation.values import parse

_EMBEDDING = ThreadPoolExecutor(1, "embed")


def add_routes(app: web.Application, engine: Engine, client: Client) -> None:
    """Add the route."""

    async def embeddings(request: web.Request) -> web.StreamResponse:
        # Two models' vectors cannot be compared, so neither ever stands in for the other.
        request = with_room_for_images(request, client.upstream)
        if client.upstream.standing and not await _names(request, engine.reader.base_model):
            return await forward(
                client, request, "This engine does not have that model for embeddings"
            )
        return await _embed(engine, request)

    app.router.add_post("/v1/embeddings", embeddings)


async def _names(request: web.Request, model: str | None) -> bool:
    raw = await read_bytes(request)
    with suppress(RequestError):  # The upstream says what is wrong with it.
        body = await parsed(len(raw), lambda: parse(raw))
        return model is not None and isinstance(body, dict) and body.get("model") == model
    return False


async def _embed(engine: Engine, request: web.Request) -> web.Response:
    body = await read_body(request, "EmbeddingsRequest")
    embedder = engine.reader.find().embedder
    if body.get("dimensions") not in (None, embedder.size):
        raise RequestError(f"{embedder.model} gives only {embedder.size} dimensions.", "dimensions")
    texts = [body["input"]] if isinstance(body["input"], str) else body["input"]
    inputs = await asyncio.wrap_future(_EMBEDDING.submit(embedder.tokenize, texts))
    data = []
    for index, tokens in enumerate(inputs):  # One at a time, so that it stops if the client leaves.
        vector = await asyncio.wrap_future(_EMBEDDING.submit(embedder.embed, tokens))
        packed = body.get("encoding_format") == "base64"
        embedding = (
            base64.b64encode(vector.astype("<f4").tobytes()).decode() if packed else vector.tolist()
        )
        data.append({"object": "embedding", "index": index, "embedding": embedding})
    usage = dict.fromkeys(("prompt_tokens", "total_tokens"), sum(map(len, inputs)))
    return web.json_response(
        {"object": "list", "data": data, "model": embedder.model, "usage": usage}
    )
