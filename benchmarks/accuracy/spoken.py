"""How many English cases come out right when Piper speaks them and Whisper hears them.

Flags that are not listed here go to `specllm serve`.
"""

import json

from benchmarks.accuracy.assist_cases import find_homes
from benchmarks.accuracy.assist_run import choose_cases, parser_for_homes, play
from benchmarks.accuracy.spoken_cases import hear_cases, is_english
from benchmarks.accuracy.spoken_report import compare, show, word_error_rate
from benchmarks.accuracy.spoken_speech import Listener
from benchmarks.common import CACHE


def main(argv: list[str]) -> None:
    parser = parser_for_homes("spoken", __doc__)
    parser.add_argument(
        "--whisper", choices=("tiny", "base", "small"), default="base", help="its size (base)"
    )
    parser.add_argument("--transcribe-only", action="store_true", help="start no engine")
    options, flags = parser.parse_known_args(argv)
    if not (homes := list(filter(is_english, find_homes(options.folders)))):
        parser.error("give a folder with an English home")
    typed = choose_cases(homes, options)
    cache = CACHE / "transcripts" / f"whisper-{options.whisper}"
    heard = hear_cases(typed, Listener(options.whisper).hear, cache)
    cases = [case for each in heard.values() for case in each]
    summary = {"whisper": options.whisper, "word_error_rate": word_error_rate(cases)}
    if not options.transcribe_only:
        both = {home: typed[home] + heard[home] for home in typed}
        results, settings = play(both, options, flags)
        summary |= compare([case for each in both.values() for case in each], results) | settings
        show(summary)
    print(f"Word error rate of Whisper {options.whisper}: {summary['word_error_rate']:.1%}")
    if options.json:
        print(json.dumps(summary))
