"""Odds need numpy, which takes so long to import that the window must not wait for it."""

from collections.abc import Iterator
from functools import cache
from importlib import import_module
from threading import Thread

_PATIENCE_SECONDS = 0.005


@cache
def _importing() -> Thread:
    thread = Thread(target=import_module, args=["numpy"])
    thread.start()
    return thread


def loading_numpy() -> Iterator[None]:
    """Steps for `Instalments`, which end when another thread has imported it."""
    while (thread := _importing()).is_alive():
        thread.join(_PATIENCE_SECONDS)
        yield
