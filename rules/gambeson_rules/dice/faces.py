"""Where the faces of dice come from: chance, or the player's own dice."""

from collections.abc import Callable, Sequence
from typing import Protocol

from gambeson_rules.errors import RulesError
from gambeson_rules.text import listed, plural, quoted


class Faces(Protocol):
    def draw(self, count: int, sides: int) -> list[int]: ...


class RandomFaces:
    """The app's dice. `chance` gives floats in [0, 1), as `random.Random().random` does."""

    def __init__(self, chance: Callable[[], float]) -> None:
        self._chance = chance

    def draw(self, count: int, sides: int) -> list[int]:
        chance = self._chance
        if count == 1:
            return [int(chance() * sides) + 1]
        return [int(chance() * sides) + 1 for _ in range(count)]


class FacesNeeded(RulesError):
    """The roll calls for dice whose faces were not given."""

    def __init__(self, count: int, sides: int) -> None:
        super().__init__(f"too few faces: the roll needs {count}d{sides} next")
        self.count = count
        self.sides = sides
        self.purpose = ""
        """What is known so far, such as "Critical hit, for 2d8+5. "."""


class TypedFaces:
    """Real dice, in the order that the rules call for them; `then` rolls any that are missing."""

    def __init__(self, faces: Sequence[int], then: Faces | None = None) -> None:
        self._faces = faces
        self._then = then
        self._used = 0

    def draw(self, count: int, sides: int) -> list[int]:
        drawn = list(self._faces[self._used : self._used + count])
        self._used += len(drawn)
        for face in drawn:
            if not 1 <= face <= sides:
                raise RulesError(f"a d{sides} cannot show {face}")
        if missing := count - len(drawn):
            if self._then is None:
                raise FacesNeeded(missing, sides)
            drawn += self._then.draw(missing, sides)
        return drawn

    def finish(self) -> None:
        """Refuse faces that the roll never asked for."""
        if self._used < len(self._faces):
            used = plural(self._used, "face")
            raise RulesError(f"too many faces: the roll uses {used} of the {len(self._faces)}")


def read_faces(text: str) -> list[int]:
    """The faces in text such as "20, 4 5". Percentile dice that show 00 mean 100."""
    words = listed(text)
    for word in words:
        if not (word.isdecimal() and len(word) < 10):
            raise RulesError(f"{quoted(word)} is not the face of a die")
    return [100 if word == "00" else int(word) for word in words]
