"""A home's names, ready to be compared with a sentence's words."""

from collections.abc import Callable, Sequence

import numpy as np

from specllm.kernels.graph import Floats
from specllm.reader import labels
from specllm.reader.linking.home import Entity, Home, Place
from specllm.reader.linking.sound import SoundIndex, words_of

# For each text, its vector as a thing and then as a place.
Vectorise = Callable[[Sequence[str]], Floats]


class Names:
    """A row for each name and alias of some entities, or of some places."""

    def __init__(self, owners: Sequence[Entity | Place], home: Home, vectorise: Vectorise) -> None:
        rows = [(o, name) for o in owners for name in dict.fromkeys((o.name, *o.aliases))]
        self.owners = [owner for owner, _ in rows]
        vectors = (
            vectorise([owner.described(name) for owner, name in rows]) / labels.VECTOR_SIZE**0.5
        )
        halves = map(np.ascontiguousarray, np.hsplit(vectors, 2))
        self.vectors = dict(zip(labels.VECTORS, halves, strict=True))
        self.words = [words_of(name) for _, name in rows]
        self.keys = ["".join(each) for each in self.words]
        entities = [owner if isinstance(owner, Entity) else Entity("", "") for owner in self.owners]
        self.product_words = [words_of(entity.product) for entity in entities]
        self.sounds = SoundIndex(
            [
                "".join(own + product)
                for own, product in zip(self.words, self.product_words, strict=True)
            ]
        )
        areas = {area.id: area for area in home.areas}
        self.room_words = [
            words_of(areas[e.area].name) if e.area in areas else () for e in entities
        ]
        self.bare_words = [
            tuple(word for word in words if word not in room) or words
            for words, room in zip(self.words, self.room_words, strict=True)
        ]
        self.place_rows = {place.id: at for at, place in enumerate((*home.areas, *home.floors), 1)}
        floors = (areas[e.area].floor if e.area in areas else "" for e in entities)
        # Row 0 stands for no area, or no floor.
        self.areas = np.array([self.place_rows.get(entity.area, 0) for entity in entities], int)
        self.floors = np.array([self.place_rows.get(floor, 0) for floor in floors], int)


class HomeIndex:
    def __init__(self, home: Home, vectorise: Vectorise) -> None:
        self.names = {
            "thing": Names(home.entities, home, vectorise),
            "place": Names((*home.areas, *home.floors), home, vectorise),
        }
        self.size = sum(len(each.keys) for each in self.names.values())
