"""The file that training writes, and the package ships."""

from dataclasses import asdict, dataclass, field
from pathlib import Path

from specllm.arrayfile import read_arrays, write_arrays
from specllm.errors import CorruptFileError
from specllm.reader import labels
from specllm.reader.base import BaseName
from specllm.reader.layers import Arrays

SHIPPED = Path(__file__).with_name("trained.reader")
_VERSION = 1
_LABELS = {head: list(each) for head, each in (labels.HEADS | {"context": labels.CONTEXTS}).items()}


@dataclass(frozen=True)
class FittedOdds:
    """Every number here is fitted on sentences that the encoder was not trained on."""

    temperatures: dict[str, float] = field(default_factory=dict)  # By head.
    weights: dict[str, float] = field(default_factory=dict)  # Powers of the parts' odds.
    slope: float = 1.0  # These two take the logit of that product to the whole's.
    offset: float = 0.0
    sure: float = 1.0  # The least confidence at which a reading is sure.


@dataclass(frozen=True)
class Trained:
    """`arrays` has the layers, `contexts`, `output` and the link network."""

    base: BaseName
    arrays: Arrays
    number_words: dict[str, dict[str, float]]  # By language.
    types: list[str] = field(default_factory=list)
    calibration: FittedOdds = field(default_factory=FittedOdds)

    def write(self, path: Path) -> None:
        details = {
            "base": asdict(self.base),
            "labels": _LABELS,
            "number_words": self.number_words,
            "types": self.types,
            "calibration": asdict(self.calibration),
        }
        write_arrays(path, _VERSION, details, self.arrays.items())


def read_trained(path: Path) -> Trained:
    details, arrays = read_arrays(path, _VERSION)
    if details.get("labels") != _LABELS:
        raise CorruptFileError(f"{path} is not a reader with this release's labels.")
    base, calibration = BaseName(**details["base"]), FittedOdds(**details["calibration"])
    return Trained(base, arrays, details["number_words"], details["types"], calibration)
