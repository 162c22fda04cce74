"""A player can write a target for short, as "MR" for `resistance.MR`, in a form or in a file."""

from gambeson_rules.character.character import Character
from gambeson_rules.character.editing import with_each
from gambeson_rules.character.entry import Entry
from gambeson_rules.character.model import Model
from gambeson_rules.engine.rulebook import Rulebook
from gambeson_rules.text import key


def short_targets(book: Rulebook) -> dict[str, str]:
    """By the key of each, the target that it stands for."""
    return {
        key(typed): f"{name}.{member}"
        for name, family in book.families.items()
        for typed, member in family.spellings.items()
    }


def with_full_targets(character: Character, book: Rulebook) -> Character:
    targets = short_targets(book)

    def in_full(model: Model) -> Model:
        if not isinstance(model, Entry):
            return model
        effects = (e.updated(target=targets.get(e.target, e.target)) for e in model.effects)
        return model.updated(effects=tuple(effects))

    holders = (character, *character.companions) if targets else ()
    used = (e.target for each in holders for _, entry in each.entries() for e in entry.effects)
    return character if targets.keys().isdisjoint(used) else with_each(character, in_full)
