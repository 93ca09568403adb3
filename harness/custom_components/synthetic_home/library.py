"""A small music library, with a search as blunt as a real one."""

from collections.abc import Collection
from dataclasses import dataclass

from homeassistant.util import slugify

from .base import Spec


@dataclass(frozen=True)
class Item:
    """An artist, album, track or playlist. `track` is what plays first."""

    kind: str
    name: str
    track: str
    artist: str | None = None
    album: str | None = None

    @property
    def title(self) -> str:
        return f"{self.artist} - {self.name}" if self.kind in ("album", "track") else self.name

    @property
    def uri(self) -> str:
        return f"library://{self.kind}/{slugify(self.title)}"

    def overlap(self, words: set[str]) -> int:
        """How many of these words are in its name, its artist's or its album's."""
        return len(words & _words(f"{self.name} {self.artist or ''} {self.album or ''}"))


def read_library(library: Spec) -> list[Item]:
    """Every item, in the inventory's order."""
    items = []
    for artist, albums in library.get("artists", {}).items():
        first, tracks = next(iter(albums.items()))
        items.append(Item("artist", artist, tracks[0], artist, first))
        for album, tracks in albums.items():
            items.append(Item("album", album, tracks[0], artist, album))
            items += [Item("track", track, track, artist, album) for track in tracks]
    return items + [Item("playlist", name, name) for name in library.get("playlists", ())]


def search(items: list[Item], query: str, kinds: Collection[str]) -> list[Item]:
    """What has at least half of the words. An exact name ranks no higher than a mention."""
    words = _words(query)
    wanted = [item for item in items if not kinds or "music" in kinds or item.kind in kinds]
    hits = [item for item in wanted if 2 * item.overlap(words) >= len(words)]
    return sorted(hits, key=lambda item: -item.overlap(words))


def find(items: list[Item], media_id: str, kind: str) -> Item | None:
    """The item with this URI, or else the best of those whose whole name is in the text."""
    if media_id.startswith("library://"):
        return next((item for item in items if item.uri == media_id), None)
    words = _words(media_id)
    named = [item for item in items if _words(item.name) <= words]
    return max(named, key=lambda item: (item.kind == kind, item.overlap(words)), default=None)


def _words(text: str) -> set[str]:
    return set(slugify(text).split("_"))
