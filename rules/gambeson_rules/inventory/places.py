"""Where each item is: in hand, worn, or in a container."""

from collections.abc import Callable, Mapping

from gambeson_rules.character.character import Character
from gambeson_rules.character.editing import Change, value_at
from gambeson_rules.character.feature_parts import POOLS
from gambeson_rules.character.items import Armor, Gear, Item, Weapon
from gambeson_rules.errors import Path
from gambeson_rules.text import key

_HOLDS_THINGS = frozenset(["container", "weightless"])


def is_equippable(item: Item) -> bool:
    """Whether it has to be held or worn to work, as a rope, a potion or a wand does not."""
    return bool(
        isinstance(item, Weapon | Armor)
        or item.slot
        or "attunement" in item.tags
        or any(not effect.target.startswith(POOLS) for effect in item.effects)
        or any(power.effects and not power.outlasts_its_item for power in item.features)
    )


def is_container(item: Item) -> bool:
    """`containers` also counts any other gear that has something kept in it."""
    return isinstance(item, Gear) and not _HOLDS_THINGS.isdisjoint(item.tags)


def holders(character: Character) -> dict[Path, Path]:
    """For each item that is in a container, that container."""
    gear = character.gear()
    named = {key(n): at for at, e in gear if isinstance(e, Gear) for n in (e.name, e.id) if n}
    inside = {at: named.get(key(item.place.inside)) for at, item in gear if item.place.inside}
    return {at: holder for at, holder in inside.items() if holder and holder != at}


def containers(character: Character) -> list[tuple[Path, Item]]:
    in_use = set(holders(character).values())
    return [(at, item) for at, item in character.gear() if at in in_use or is_container(item)]


def all_inside(held_by: Mapping[Path, Path], container: Path) -> dict[Path, Path]:
    """The part of a character's `holders` that is in this container at any depth."""
    contents: dict[Path, list[Path]] = {}
    for at, holder in held_by.items():
        contents.setdefault(holder, []).append(at)
    found, boxes = {}, [container]
    for box in boxes:
        for at in (at for at in contents.get(box, ()) if at != container):
            found[at] = box
            boxes.append(at)
    return found


def moves(character: Character, path: Path, new_id: Callable[[], str]) -> list[tuple[str, Change]]:
    """Each place that an item can go to. What goes into a container is taken off."""
    item: Item = value_at(character, path)
    inside, left_behind = (*path, "place", "inside"), (*path, "place", "left_behind")
    taken_off = {(*path, "equipped"): False} if is_equippable(item) else {}
    held_by = holders(character)
    holder = held_by.get(path)
    barred = {path, holder, *all_inside(held_by, path)}
    found = []
    for at, box in containers(character):
        if at not in barred:
            box_id = box.id or new_id()
            edits: dict[Path, object] = {inside: box_id, (*at, "id"): box_id, left_behind: False}
            change = Change(f"Put {item.title} in {box.title}", edits)
            found.append((f"Into {box.title}", change.plus(taken_off)))
    if holder:
        found.append(("Take it out", Change(f"Take out {item.title}", {inside: ""})))
    if item.place.left_behind:
        return [*found, ("Take it along", Change(f"Take {item.title} along", {left_behind: False}))]
    return [*found, ("Leave it behind", Change(f"Leave {item.title} behind", {left_behind: True}))]
