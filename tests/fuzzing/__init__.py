"""Seeded random input for each reader. Only a `RulesError` may come out of any of them."""

import random

from fuzzing.other_programs import beyond_json, beyond_pdf, foundry, herolab, pcgen
from fuzzing.own_files import characters, libraries
from fuzzing.typed_text import creations, dice, formulas, stat_blocks

READERS = {
    each.__name__: each
    for each in (
        dice,
        formulas,
        stat_blocks,
        characters,
        libraries,
        creations,
        herolab,
        pcgen,
        foundry,
        beyond_json,
        beyond_pdf,
    )
}


def fuzz(reader, seeds):
    for seed in seeds:
        try:
            READERS[reader](random.Random(seed))
        except Exception as error:
            error.add_note(f"To see it again: python -m fuzzing {reader} {seed} 1, in tests/")
            raise
