"""The parts of Armor Class. What gear and features do not account for is made from its label."""

import re
from collections import Counter

from gambeson_rules.character.editing import validated
from gambeson_rules.character.features import Feature
from gambeson_rules.character.items import Armor, Item
from gambeson_rules.engine.armor import worn_pieces
from gambeson_rules.engine.hero import Hero
from gambeson_rules.importers.building.draft import Draft, bookkeeping, feature
from gambeson_rules.importers.building.gear import catalog_item
from gambeson_rules.importers.record import ArmorPart
from gambeson_rules.inventory.carrying import needs_shield_hand
from gambeson_rules.text import capitalized

_BY_THE_RULES = ("dex", "size")
_PIECES = ("armor", "shield")
_TYPE_BY_WORD = {
    "natural": "natural",
    "shield|buckler": "shield",
    "protection|deflect": "deflection",
    "armor|mail|plate|barding|leather|hide": "armor",
    "haste": "dodge",
}
_WITHOUT_A_SUIT = re.compile("bracers|inertial|mage")
_SPELLS = {("armor", 4): "mage armor", ("shield", 4): "shield"}


def add_named_parts(draft: Draft) -> None:
    """Puts on what a part names, such as "chain shirt", and switches on a "rage"."""
    for part in draft.record.armor_parts:
        if part.label in _BY_THE_RULES or (part.value and part.label in draft.game.bonuses.types):
            continue
        if (item := _item(draft, part)) is None:
            draft.switch(part.label, on=True)
        elif all(item.name != held.name for held in draft.items):
            draft.items.append(item)
    if draft.record.conventions.by_proficiency or not draft.record.armor_parts:
        draft.items = [_as_trained(item) for item in draft.items]
        return
    printed = _by_type(draft)
    for place, item in enumerate(draft.items):
        if item.equipped and (piece := _piece(item)):
            draft.items[place] = _as_trained(item).updated(equipped=piece in printed)
    for (type, value), spell in _SPELLS.items():
        if printed[type] == value and all(_piece(item) != type for item in draft.items):
            _cast(draft, spell)


def _piece(item: Item) -> str:
    """Whether it is armor or a shield, or stands in for one as bracers do."""
    kinds = {item.kind, *(effect.type for effect in item.effects if len(item.effects) == 1)}
    return next((piece for piece in _PIECES if piece in kinds), "")


def _as_trained(item: Item) -> Item:
    """A creature is proficient with the armor that its block shows it in."""
    return item.updated(proficient=True) if isinstance(item, Armor) else item


def _cast(draft: Draft, name: str) -> None:
    """Switches a spell on, if the creature knows it or has it in a potion, scroll or wand."""
    if any(f"of {name} " in f"{each.name} " for each in draft.record.gear):
        spell = draft.find(Feature, name, "spells")
        if spell and all(each.name != spell.name for each in draft.features):
            draft.features.append(spell)
    draft.switch(name, on=True)


def _item(draft: Draft, part: ArmorPart) -> Item | None:
    names = (part.label, f"{part.label} +{part.value}")
    return next(filter(None, (catalog_item(name, draft.catalog) for name in names)), None)


def _type(draft: Draft, label: str) -> str:
    if label in draft.game.bonuses.types:
        return label
    if isinstance(item := catalog_item(label, draft.catalog), Armor):
        return item.kind
    return next((t for words, t in _TYPE_BY_WORD.items() if re.search(words, label)), "untyped")


def _by_type(draft: Draft) -> Counter[str]:
    printed: Counter[str] = Counter()
    for label, value in draft.record.armor_parts:
        if value is not None and label not in _BY_THE_RULES:
            printed[_type(draft, label)] += value
    return printed


def given(hero: Hero, type: str) -> int:
    """What the parts so far give to AC, of one type."""
    pieces = worn_pieces(hero, type) if type in _PIECES else []
    bonuses = hero.stack(*pieces, *(each for each in hero.bonuses("ac") if each.type == type))
    return bonuses.value + (hero.amount("natural") if type == "natural" else 0)


def fit_parts(draft: Draft, hero: Hero) -> None:
    for type, printed in _by_type(draft).items():
        missing = printed - given(hero, type)
        if not missing or missing < 0 <= printed:
            continue
        labels = [label for label, _ in draft.record.armor_parts if label not in _BY_THE_RULES]
        label = ", ".join(each for each in labels if _type(draft, each) == type)
        if type in _PIECES and hero.worn[type]:
            effect = {"target": type, "value": missing}
            draft.features.append(bookkeeping(f"Other bonus to {type}", effect))
        elif missing == printed and _is_worn(draft, type, label):
            draft.items.append(_homemade(draft, hero, type, label, printed))
        else:
            name = "Natural armor" if type == "natural" else f"AC bonus: {label}"
            # The block prints the sum of a type, so this adds to whatever else there is.
            stacks = any(each.type == type and each.counted for each in hero.bonuses("ac"))
            effect = {"target": "ac", "type": type, "value": missing, "stacks": stacks}
            draft.features.append(feature(name, effect))


def _is_worn(draft: Draft, type: str, label: str) -> bool:
    """With both hands full, a bare shield bonus is from something else, such as a feat."""
    if label == "shield" and any(map(needs_shield_hand, draft.items)):
        return False
    return type in _PIECES and not _WITHOUT_A_SUIT.search(label)


def _homemade(draft: Draft, hero: Hero, kind: str, label: str, bonus: int) -> Armor:
    """Where less Dex is printed than the creature has, this armor is what limits it."""
    dex = dict(draft.record.armor_parts).get("dex") or 0
    limits = kind == "armor" and 0 <= dex < hero.named("dex")
    fields = {"kind": kind, "name": capitalized(label), "bonus": bonus}
    return validated(Armor, fields | {"max_dex": dex if limits else None})
