"""The homes that clients have described, so that a sentence need only name one."""

import hashlib
import threading
from collections import OrderedDict
from collections.abc import Callable

from specllm.errors import RequestError
from specllm.reader.linking.home import Home
from specllm.reader.linking.index import HomeIndex

_MOST_HOMES = 8
_MOST_NAMES = 30_000  # In all of them together.


class Homes:
    """They are kept in memory only. The one that has gone unused longest makes way."""

    def __init__(self, make_index: Callable[[Home], HomeIndex]) -> None:
        self._make_index = make_index
        self._indexes: OrderedDict[str, HomeIndex] = OrderedDict()
        self._lock = threading.Lock()

    def add(self, home: Home) -> str:
        """Returns its ID, which is the same for the same home."""
        key = hashlib.sha256(repr(home).encode()).hexdigest()[:24]
        index = self._indexes.get(key) or self._make_index(home)
        with self._lock:
            self._indexes[key] = index
            self._indexes.move_to_end(key)
            while len(self._indexes) > _MOST_HOMES or (
                sum(each.size for each in self._indexes.values()) > max(_MOST_NAMES, index.size)
            ):
                self._indexes.popitem(last=False)
        return key

    def find(self, key: str) -> HomeIndex:
        with self._lock:
            if key not in self._indexes:
                message = "The engine does not know that home now. Send the whole of it again."
                raise RequestError(message, "home", "home_not_found")
            self._indexes.move_to_end(key)
            return self._indexes[key]
