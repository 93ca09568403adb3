"""The stages of training, in order."""

from dataclasses import dataclass, replace
from pathlib import Path

import torch

from specllm.reader.base import Base, BaseName, convert
from specllm.reader.reader import Reader
from specllm.reader.trained import FittedOdds, Trained

from .agreement import FloatReader, agreement
from .batches import make_batch
from .calibration import temperatures, with_whole
from .data.corpus import Corpus
from .data.language import PATTERNS, load_languages
from .data.made_cases import made_cases
from .data.novelty import known_at
from .export import export
from .judging import load_cases
from .linking import speak_in_homes, with_links
from .network import Network
from .restore import restore
from .training import Schedule, train

CASES = Path(__file__).with_name("cases")


@dataclass(frozen=True)
class Effort:
    schedule: Schedule
    homes: int  # For the link network.
    calibration_batches: int
    link_steps: int = 3000


@dataclass(frozen=True)
class Run:
    base: BaseName
    checkpoint: Path  # The base's folder.
    public: Path | None
    folder: Path  # For what lets it resume.
    effort: Effort
    patterns: Path = PATTERNS
    cases: Path = CASES
    start: Trained | None = None  # A reader to tune.
    since: str | None = None  # A commit. Training dwells on the patterns that came after it.

    def build(self) -> Trained:
        schedule, languages = self.effort.schedule, load_languages(self.patterns)
        known = known_at(self.since, self.patterns, languages) if self.since else None
        torch.manual_seed(schedule.seed)
        convert(self.checkpoint, self.folder / "base.weights")
        base, network = Base(self.folder / "base.weights"), Network(self.checkpoint)
        if self.start:
            restore(network, self.start.arrays)
        corpus = Corpus(languages, self.public, held_out=False, known=known)
        train(network, base.tokenizer, corpus, schedule, self.folder / "progress.pt")

        print("Fitting each head's odds", flush=True)
        unseen = Corpus(languages, self.public, held_out=True)
        batches = (
            make_batch(unseen, base.tokenizer, schedule.batch)
            for _ in range(self.effort.calibration_batches)
        )
        calibration = FittedOdds(temperatures(network, batches))
        trained = replace(export(network, self.base, languages), calibration=calibration)

        if self.start:  # The link network is kept: its inputs hardly move in tuning.
            kept = {k: array for k, array in self.start.arrays.items() if k.startswith("link.")}
            trained = replace(trained, arrays={**trained.arrays, **kept}, types=self.start.types)
        else:
            print("Training the link network", flush=True)
            corpus.random.seed(schedule.seed)
            torch.manual_seed(schedule.seed)
            spoken = list(speak_in_homes(Reader(base, trained), corpus, self.effort.homes))
            trained = with_links(trained, spoken, self.effort.link_steps)

        print("Fitting the odds of the whole", flush=True)
        written = load_cases(self.cases)
        made = list(made_cases(unseen, self.effort.homes // 10))
        trained = replace(
            trained, calibration=with_whole(calibration, Reader(base, trained), written, made)
        )
        shares = agreement(Reader(base, trained), FloatReader(base, trained, network), written)
        print(
            "At int8 it agrees with the floats on",
            ", ".join(f"{k}: {v:.2%}" for k, v in shares.items()),
        )
        return trained
