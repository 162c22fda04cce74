"""What a creature carries: catalog copies where there are any, and plain gear otherwise."""

import re
from functools import lru_cache

from gambeson_rules.catalog.catalog import Catalog
from gambeson_rules.catalog.search import find_item
from gambeson_rules.character.editing import validated
from gambeson_rules.character.effects import Effect
from gambeson_rules.character.items import (
    Ammunition,
    Armor,
    Gear,
    Item,
    Weapon,
    item_of_its_kind,
)
from gambeson_rules.importers.building.draft import Draft
from gambeson_rules.importers.record import Carried
from gambeson_rules.importers.spelling import american, singular
from gambeson_rules.text import capitalized, key

_QUANTITY = re.compile(r"^(\d{1,4}) (?=\D)| \((\d{1,4})\)$")
_ASIDE = re.compile(r" ?\((?!\+?\d+ str|str)[^()]*\)|\*| barding$")
_MAKE = re.compile(r"(?:[-+]\d\d?\b|mwk|masterwork|adamantine|darkwood|dragonhide|mithral)")
_USED_UP = re.compile(r"(?:potion|oil|scroll|wand|elixir)s? of ")
_SCROLL = "spell scroll: "
_CHARGES = "charges"
MOST_WORDS = 8


def add_gear(draft: Draft) -> None:
    """Weapons stay put away until an attack names them, and one suit of armor is worn."""
    for carried in draft.record.gear:
        name, _, shots = carried.name.partition(" with ")
        level = f" (cl {carried.caster_level})" if carried.caster_level else ""
        item = catalog_item(name + level, draft.catalog) or catalog_item(name, draft.catalog)
        ammunition = catalog_item(shots, draft.catalog) if shots else None
        if isinstance(item, Weapon) and isinstance(ammunition, Ammunition):
            ammunition = ammunition.updated(id=f"ammunition-{len(draft.items) + 2}")
            # The printed attack is made without magic arrows.
            loaded = "" if ammunition.enhancement or ammunition.effects else ammunition.id
            draft.items += [item.updated(equipped=False, grip={"ammunition": loaded}), ammunition]
        elif item is None:
            draft.items.append(_counted(_plain_gear(carried.name + level), carried))
        else:
            spare = isinstance(item, Armor) and any(each.kind == item.kind for each in draft.items)
            # A wand or a potion with powers has to be at hand for them to be offered.
            put_away = (
                spare or isinstance(item, Weapon) or (_USED_UP.match(name) and not item.features)
            )
            item = _counted(item, carried)
            is_idle = put_away or carried.is_stowed
            draft.items.append(item.updated(equipped=False) if is_idle else item)
            draft.items += [_plain_gear(shots)] if shots else []


def _counted(item: Item, carried: Carried) -> Item:
    """With the printed quantity, and only the printed charges left."""
    if carried.quantity is not None:
        item = item.updated(quantity=carried.quantity)
    if carried.charges is None:
        return item
    for effect in item.effects:
        if key(effect.target).startswith(f"{_CHARGES}.") and isinstance(effect.value, int):
            return item.updated(spent={key(effect.target): max(0, effect.value - carried.charges)})
    pool = validated(Effect, {"target": f"{_CHARGES}.{item.title}", "value": carried.charges})
    return item.updated(effects=(*item.effects, pool))


@lru_cache(maxsize=1024)
def _plain_gear(printed: str) -> Item:
    return validated(Gear, {"kind": "gear", "name": capitalized(printed)})


@lru_cache(maxsize=4096)
def catalog_item(printed: str, catalog: Catalog) -> Item | None:
    """The item that `printed` names, passing over words such as "human-bane" if it must."""
    counted = _QUANTITY.search(printed)
    name = _QUANTITY.sub("", printed)
    one = re.sub(r"^(\w+)s of ", r"\1 of ", name)
    readings = (_named(each, catalog) for each in (name, singular(name), one, *_reordered(name)))
    if item := next(filter(None, readings), None):
        return item.updated(quantity=int(counted[1] or counted[2])) if counted else item
    if _USED_UP.match(name):
        return None
    words = singular(_ASIDE.sub("", name)).replace("/+", " +").split()[:MOST_WORDS]
    for start in range(len(words)):
        make = [word for word in words[:start] if _MAKE.fullmatch(word)]
        make = [word for at, word in enumerate(make) if at == 0 or word[0] != "+"]
        item = _named(" ".join(make + words[start:]), catalog)
        if item and (start == 0 or isinstance(item, Weapon | Armor)):
            return item.updated(name=capitalized(name))
    return None


def _reordered(name: str) -> list[str]:
    """As the books have "spell scroll: hex", "outfit (explorer's)" and the like."""
    if name.startswith(_SCROLL):
        return [f"scroll of {name.removeprefix(_SCROLL)}"]
    bare, _, aside = name.removesuffix(")").partition(" (")
    if not aside[:1].isalpha():
        return []
    lead, of, noun = bare.rpartition(" of ")
    return [f"{lead}{of}{aside.replace('/', ' ')} {noun}"]


@lru_cache(maxsize=4096)
def _named(name: str, catalog: Catalog) -> Item | None:
    found = find_item(name, catalog) or find_item(american(name), catalog)
    return item_of_its_kind(found.record()) if found else None
