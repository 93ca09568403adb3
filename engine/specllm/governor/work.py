"""Units of work for the inference thread, and the handles that callers keep."""

import secrets
from collections.abc import Generator
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from enum import IntEnum
from typing import Generic, Literal, TypeVar

T = TypeVar("T")
Priority = Literal["voice", "normal", "background"]
# Work is a generator. It can be interrupted wherever it yields, and a number that it yields is
# seconds for which it does not want to run.
Steps = Generator[float | None, None, T]


class Rank(IntEnum):
    """Lower runs first; equals run in order of arrival."""

    CONTROL = 0
    VOICE = 1
    NORMAL = 2
    BACKGROUND = 3
    CHORE = 4
    JOB = 5
    IDLE = 6

    @property
    def is_request(self) -> bool:
        return Rank.VOICE <= self <= Rank.BACKGROUND


class Handle(Generic[T]):
    """The caller's side of some work. Cancelling it stops the work within one step."""

    def __init__(self, model: str = "") -> None:
        self.id = secrets.token_hex(12)
        self.model = model
        # Left pending while the work runs, since a running future cannot be cancelled.
        self.future: Future[T] = Future()

    def cancel(self) -> None:
        self.future.cancel()

    def result(self, timeout: float | None = None) -> T:
        return self.future.result(timeout)

    def succeed(self, value: T) -> None:
        with suppress(InvalidStateError):
            self.future.set_result(value)

    def fail(self, error: BaseException) -> None:
        with suppress(InvalidStateError):
            self.future.set_exception(error)
