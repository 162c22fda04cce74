"""The scores and totals that Foundry stores, which come before its active effects."""

from collections.abc import Iterator, Sequence

from gambeson_rules.character.values import ABILITIES
from gambeson_rules.importers.files.foundry import changes
from gambeson_rules.importers.files.foundry.documents import (
    PHYSICAL,
    ActiveEffect,
    Item,
)
from gambeson_rules.importers.files.foundry.formulas import Formulas, constant
from gambeson_rules.importers.files.foundry.parts import hit_point_dice, walking_speed
from gambeson_rules.importers.files.foundry.rules import is_lasting
from gambeson_rules.importers.files.json_files import Node

_SCORES = {f"abilities.{each}.value": each for each in ABILITIES}


def take_in_increases(actor: Node, items: Sequence[Item]) -> None:
    """Moves what features add to a score into it, since a catalog's copy would not add it."""
    features = (each for each in items if each.type not in (*PHYSICAL, "spell"))
    for effect in (e for item in features for e in item.effects if is_lasting(e)):
        for change in list(effect.changes):
            score = actor["abilities"][_SCORES.get(change.path, "")]
            if score.names and change.mode == "add" and (more := Node(change.value).number):
                score.raw["value"] = score["value"].number + more
                effect.changes.remove(change)


def stored_totals(
    actor: Node, items: Sequence[Item], running: Sequence[ActiveEffect], formulas: Formulas
) -> dict[str, int]:
    """Foundry stores a total before its effects, so one that they change is no proof."""
    attributes = actor["attributes"]
    ac, hp = attributes["ac"], attributes["hp"]
    changed = [change for each in running for change in each.changes]
    totals = {path: (a, actor["abilities"][a]["value"].number) for path, a in _SCORES.items()}
    if not attributes["exhaustion"].number and not any(each.statuses for each in running):
        totals["attributes.movement"] = "speed", walking_speed(attributes["movement"])
    totals["attributes.ac"] = "ac", (ac["override"] or ac["value"]).number
    stored = {
        stat: total
        for path, (stat, total) in totals.items()
        if total > 0 and not any(each.path.startswith(path) for each in changed)
    }
    if ac["calc"].text == "flat" and ac["flat"].number:
        stored["ac"] = ac["flat"].number
    raises = [
        constant(formulas.read(each.value)) for each in changed if each.path in changes.MAX_HP
    ]
    has_bonuses = any(each.path.startswith("attributes.hp.bonuses") for each in changed)
    is_plain = "con" in stored and not has_bonuses and not any(hp["bonuses"])
    most = hp["max"].number or (_from_levels(items, stored["con"]) if is_plain else 0)
    if most > 0 and None not in raises:
        stored["max_hp"] = most + hp["tempmax"].number + sum(filter(None, raises))
    return stored


def _from_levels(items: Sequence[Item], con: int) -> int:
    """The maximum that Foundry shows where none is typed; 0 if a level has no hit points yet."""
    dice = [face for each in items if each.type == "class" for face in hit_point_dice(each)]
    return sum(max(1, face + (con - 10) // 2) for face in dice) if all(dice) else 0


def effects_in_force(items: Sequence[Item]) -> Iterator[ActiveEffect]:
    for item in items:
        needs = item.system["attunement"]
        is_unattuned = needs.number == 1 or (
            needs.text == "required" and not item.system["attuned"]
        )
        if item.system["equipped"].raw is not False and not is_unattuned:
            yield from (e for e in item.effects if is_lasting(e) or (e.is_on and item.is_running))
