"""A running mean for measurements that drift."""

from dataclasses import dataclass


@dataclass
class Average:
    """Old values fade, so that the mean follows roughly the last `memory` of them."""

    total: float = 0.0
    weight: float = 0.0

    def add(self, value: float, memory: float) -> None:
        self.total += value - self.total / memory
        self.weight += 1 - self.weight / memory

    def mean(self, prior: float, trust: float = 3.0) -> float:
        """The mean, with `prior` counted as if it had been measured `trust` times."""
        return (self.total + prior * trust) / (self.weight + trust) if self.weight else prior
