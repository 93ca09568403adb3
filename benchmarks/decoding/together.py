"""Several replies at once, which share passes, against the same replies one after another."""

import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from benchmarks import common
from benchmarks.common import OUTPUT_TOKENS
from harness.serving import Server, content, serving

_TOPICS = ("tides", "bread", "bicycles", "volcanoes", "honey bees", "glaciers", "chess", "radios")


def _ask(server: Server, mode: str, topic: str) -> str:
    text = f"Write a long essay about {topic}."
    return str(content(server.chat(text, max_tokens=OUTPUT_TOKENS, specllm={"mode": mode})))


def main(argv: list[str]) -> None:
    parser = common.parser_for(__doc__, prompts=False)
    parser.add_argument("--quant", choices=("int4", "int8"), default="int4")
    parser.add_argument("--replies", type=int, default=4, choices=range(2, len(_TOPICS) + 1))
    args = parser.parse_args(argv)
    flags = ["--model", args.model, "--quant", args.quant, "--threads", args.threads]
    flags += ["--draft", args.draft] if args.draft else []
    env = {"SPECLLM_WEIGHTS_DIR": common.CACHE / "weights", "HF_HUB_OFFLINE": None}
    texts: set[tuple[str, ...]] = set()

    def timed(mode: str, clients: int) -> float:
        def answer_all() -> None:
            texts.add(tuple(pool.map(partial(_ask, server, mode), _TOPICS[: args.replies])))

        with ThreadPoolExecutor(clients) as pool:
            return common.seconds(answer_all)

    rows = []
    common.load(args.model, args.quant)  # Converts it, which takes longer than `serving` waits.
    with tempfile.TemporaryDirectory() as data, serving(data, *flags, env=env) as server:
        server.request("PATCH", "/api/settings", {"lookup_learning": False})
        timed("auto", args.replies)  # From here on, both sides find the prompts cached.
        for mode in ("plain", "auto"):
            sides = {
                "in_turn": partial(timed, mode, 1),
                "at_once": partial(timed, mode, args.replies),
            }
            times = common.alternate(sides, 3)
            rows.append({"mode": mode, **times, "speed": times["in_turn"] / times["at_once"]})
    common.report(args, rows, quant=args.quant, unit="seconds", same_text=len(texts) == 1)
