"""Items: the catalog's copies, or an ordinary one with what the file adds to it."""

from dataclasses import replace
from itertools import chain

from gambeson_rules.catalog.catalog import lookup_key
from gambeson_rules.catalog.search import find_item
from gambeson_rules.character.items import KINDS, Armor, Gear, Item, Weapon, item_of_its_kind
from gambeson_rules.importers.building.draft import Draft, Use
from gambeson_rules.importers.building.from_parts import entries
from gambeson_rules.importers.building.from_parts.placing import Placer
from gambeson_rules.importers.files.values import leading_number
from gambeson_rules.importers.spelling import american, singular
from gambeson_rules.importers.stated import Fields, Kind, Stated, Thing, id_of

_ATTUNEMENT = "attunement"
_MOST_SUITS = 10
_NOT_ATTUNED = "{} is in use without attunement, so an ordinary one stands in for it."
_RARITIES = {"common", "uncommon", "rare", "very_rare", "legendary", "artifact", _ATTUNEMENT}


def with_weapons_stacked(things: list[Thing]) -> list[Thing]:
    """Weapons that differ in nothing are one item. One with powers keeps its own uses."""
    kept: dict[str | int, Thing] = {}
    for place, each in enumerate(things):
        is_plain = each.rules.get("kind") == "weapon" and not (each.parts or each.attuned)
        if not is_plain or "uses" in each.rules or "charges" in each.rules:
            kept[place] = each
            continue
        likeness = repr(replace(each, key="", state=each.state | {"quantity": 1}))
        if (first := kept.setdefault(likeness, each)) is not each:
            quantity = first.state.get("quantity", 1) + each.state.get("quantity", 1)
            kept[likeness] = replace(first, state=first.state | {"quantity": quantity})
    return list(kept.values())


def add_item(placer: Placer, thing: Thing) -> None:
    draft = placer.draft
    path = ("items", len(draft.items))
    names = () if thing.is_own else chain((thing.name, *thing.aliases), placer.other_names(thing))
    copies = filter(None, (_named(draft, name) for name in names))
    if copy := next((each for each in copies if not _is_a_mere_namesake(draft, each, thing)), None):
        name = copy.name if lookup_key(copy.name) == lookup_key(thing.name) else thing.name
        item = entries.with_state(draft, copy, thing, name=name)
        placer.spent += ((part, path) for part in thing.parts if part.is_counted)
    else:
        item = _built(draft, thing)
        for place, part in enumerate(thing.parts):
            placer.note(part, (*path, "features", place))
    placer.note(thing, path)
    item = item.updated(id=id_of(thing.key) if thing.key else f"item-{path[1] + 1}")
    item = item if "equipped" in thing.state else draft.so_far().as_acquired(item)
    is_idle = thing.attuned is False and _ATTUNEMENT in item.tags and item.equipped
    draft.items.append(item.updated(equipped=False) if is_idle else item)
    if is_idle and not isinstance(item, Gear):
        draft.items.append(_ordinary(item))
        draft.guesses.append(_NOT_ATTUNED.format(item.title))
    if thing.attack and isinstance(item, Weapon) and item.equipped:
        draft.uses.append(Use(thing.attack, len(draft.items) - 1))


def wear_the_best_suit(draft: Draft, stated: Stated) -> None:
    """Where a file does not say what is worn, puts on the best armor that it is trained in."""
    suits = {
        place: each
        for place, each in enumerate(draft.items)
        if each.kind == "armor" and (each.equipped or _ATTUNEMENT not in each.tags)
    }
    if len(suits) < 2 or any("equipped" in each.state for each in stated.things):
        return

    def wearing(worn: int) -> list[Item]:
        listed = enumerate(draft.items)
        return [e.updated(equipped=at == worn) if at in suits else e for at, e in listed]

    def worth(worn: int) -> tuple[bool, int]:
        is_trained = not set(stated.trained).isdisjoint(suits[worn].tags)
        return is_trained, draft.hero(items=tuple(wearing(worn))).value("ac")

    draft.items = wearing(max(list(suits)[:_MOST_SUITS], key=worth))


def pack(draft: Draft, stated: Stated) -> None:
    """Puts each item in its container, where the character has that."""
    homes = {
        id_of(each.key): id_of(each.inside)
        for each in stated.things
        if each.kind is Kind.ITEM and each.key and each.inside not in ("", each.key)
    }
    ids = {item.id for item in draft.items}
    for place, item in enumerate(draft.items):
        if homes.get(item.id) in ids:
            draft.change_item(place, place={"inside": homes[item.id]})


def _is_a_mere_namesake(draft: Draft, copy: Item, thing: Thing) -> bool:
    """A staff that is fought with is not the catalog's staff, which is only a focus.

    Nor is armor the catalog's once its player has changed what it is worth. Files of 3.5 and
    Pathfinder settle that by the parts of their totals.
    """
    if isinstance(copy, Armor) and draft.record.conventions.by_proficiency:
        ours = copy.model_dump(include={"bonus", "enhancement", "effects"})
        return "bonus" in thing.rules and _worth(ours, thing) != _worth(thing.rules, thing)
    return thing.rules.get("kind") == "weapon" and isinstance(copy, Gear) and not copy.has_a_use


def _worth(rules: Fields, armor: Thing) -> int:
    """What armor of these rules would always add to AC."""
    fields = entries.added_to(rules, armor.state)
    always = (e for e in fields.get("effects", ()) if not (e.get("when") or e.get("situation")))
    more = sum(leading_number(str(e["value"])) for e in always if e["target"] == "ac")
    return int(fields["bonus"] + fields.get("enhancement", 0) + more)


def _named(draft: Draft, name: str) -> Item | None:
    words = american(name.lower().replace("’", "'"))
    spellings = dict.fromkeys((words, singular(words), f"{words} armor"))
    found = next(filter(None, (find_item(each, draft.catalog) for each in spellings)), None)
    return item_of_its_kind(found.record()) if found else None


def _built(draft: Draft, thing: Thing) -> Item:
    base = _named(draft, thing.base) if thing.base else None
    fields: Fields = {"kind": "gear"}
    if base and thing.rules.get("kind", base.kind) == base.kind:
        fields = dict(base.updated(source=None, summary="", price=""))
    entries.tell_what_is_left_out(draft, thing)
    powers = [_power(draft, part) for part in thing.parts]
    fields = entries.added_to(fields, thing.rules)
    fields |= {"name": thing.name, "notes": thing.text, "features": powers}
    return entries.made(draft, KINDS[fields["kind"]], fields, thing)


def _power(draft: Draft, part: Thing) -> object:
    spells = entries.listings_for(draft, part, "spells") if part.kind is Kind.SPELL else iter(())
    if listing := next(spells, None):
        level = {"casting": {"spell_level": listing.usual_level}} if listing.spell_levels else {}
        return entries.with_state(draft, listing.entry, part, **level)
    return entries.built_feature(draft, part)


def _ordinary(item: Item) -> Item:
    return item.updated(
        id=f"{item.id}-ordinary",
        name=f"{item.title} (not attuned)",
        tags=tuple(tag for tag in item.tags if tag not in _RARITIES),
        effects=tuple(each for each in item.effects if each.mode == "disadvantage"),
        source=None,
        summary="",
        notes="",
        features=(),
        enhancement=0,
        weight=0,
    )
