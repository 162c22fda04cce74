"""The dice that a command rolls with."""

from collections.abc import Iterator
from contextlib import contextmanager
from random import random

from gambeson_rules.dice.faces import Faces, RandomFaces, TypedFaces, read_faces


@contextmanager
def dice_source(typed: str | None) -> Iterator[Faces]:
    """The faces given with --dice, all of which must be used; or else the app's own."""
    if typed is None:
        yield RandomFaces(random)
    else:
        faces = TypedFaces(read_faces(typed))
        yield faces
        faces.finish()
