"""When a fix moves a rule to another entry, what the player had in play moves with it."""

from gambeson_rules.character.character import Character
from gambeson_rules.character.editing import edited, value_at
from gambeson_rules.character.effects import Effect
from gambeson_rules.character.feature_parts import ITEM, POOLS
from gambeson_rules.character.features import Feature
from gambeson_rules.character.items import Item, Weapon
from gambeson_rules.character.ownership import with_own
from gambeson_rules.character.prepared import Prepared
from gambeson_rules.errors import Path
from gambeson_rules.text import key


def with_powers_running(new: Item, old: Item) -> Item:
    """An equipped item's effect that has become a power's is still in force.

    A power that runs out is left off, unless it is a draught: to wear boots is not to be flying.
    """
    kept = {_aim(each) for each in new.effects}
    moved = [e for e in old.effects if _aim(e) not in kept and not e.target.startswith(POOLS)]
    for place, power in enumerate(new.features) if old.equipped else ():
        aims = {_aim(each) for each in power.effects}
        is_draught = power.cost.pool == ITEM
        taken = [e for e in moved if _aim(e) in aims and (is_draught or not e.situation)]
        if taken and power.is_switched and (is_draught or not power.timing.duration):
            new = edited(new, ("features", place, "active"), True)
            moved = [each for each in moved if each not in taken]
    return new


def _aim(effect: Effect) -> tuple[str, str]:
    return key(effect.target), effect.mode


def with_spells_merged(character: Character, before: Character) -> tuple[Character, list[str]]:
    """A learned spell that its class now gives is kept once, as the class's, with all its state."""
    earlier, news = {each.reference for _, each in before.reached_features()}, []
    for path, given in list(character.reached_features()):
        is_new = path[0] == "classes" and given.is_spell and given.reference not in earlier
        if is_new and not given.payer and (own := _learned(character, path, given)):
            merged = with_own(given, own, but=(*given.holders_fields, "source"))
            character = _replaced(edited(character, path, merged), own, given.reference)
            news.append(f"{given.name} (now comes with your class)")
    return character, news


def _learned(character: Character, path: Path, given: Feature) -> Feature | None:
    """One that the player has edited or built on is a spell of their own, and stays."""
    named = {key(e.only_for) for _, entry in character.entries() for e in entry.effects}
    named |= {key(each.grip.granted_by) for each in character.items if isinstance(each, Weapon)}
    for own in character.features:
        if own.is_spell and key(own.name) == key(given.name) and not own.casting.by_another:
            is_plain = own.source and own.is_unedited and not (own.id and key(own.id) in named)
            casters = [each.name for each in character.casters(own.casting.cast_as)]
            if is_plain and casters == [value_at(character, path[:2]).name]:
                return own
    return None


def _replaced(character: Character, spell: Feature, reference: str) -> Character:
    """Removes `spell`, and makes whatever named it name `reference`."""

    def renamed(spells: tuple[Prepared, ...]) -> tuple[Prepared, ...]:
        return tuple(
            each.updated(spell=reference) if key(each.spell) == key(spell.reference) else each
            for each in spells
        )

    if character.hit_points.temporary_from == spell.reference:
        character = edited(character, ("hit_points", "temporary_from"), reference)
    return character.updated(
        features=tuple(each for each in character.features if each is not spell),
        prepared=renamed(character.prepared),
        spell_lists=tuple(e.updated(spells=renamed(e.spells)) for e in character.spell_lists),
    )
