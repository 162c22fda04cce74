"""An enemy or a creature from the catalog, or a stat block, as the character's target."""

import re
from collections.abc import Iterable

from gambeson_rules.catalog.catalog import Catalog
from gambeson_rules.catalog.enemies import Enemy
from gambeson_rules.catalog.sections import Section
from gambeson_rules.character.editing import Change, validated
from gambeson_rules.character.foe import Evasion, Foe
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.game import Game
from gambeson_rules.game.contests import save_key
from gambeson_rules.game.creature_kinds import alignment_of, situations_against, type_and_race
from gambeson_rules.game.target_chips import cleared
from gambeson_rules.rolls.target_rules import ALIGNMENT, OTHER_REDUCTIONS
from gambeson_rules.text import key
from gambeson_rules.upkeep.health import PHYSICAL, protections

_MAGIC_RESISTANCE = "magic_resistance"
_PRINTED_TRAIT = re.compile(
    r"(?im)(?:^|[,;:.]|abilities|qualities|\bsq) ?"
    r"((?:improved )?evasion|magic resistance|amorphous|magic immunity)\b"
)
"""These traits change no number, so an imported creature has them only in its notes."""


def can_be_a_target(game: Game, creatures_game: Game) -> bool:
    """A creature of another game will do if it is protected in the same ways."""
    return creatures_game.targets.protections == game.targets.protections


def targeted(game: Game, sheet: Sheet, creature: Sheet, catalog: Catalog) -> Change:
    kind, alignment = type_and_race(creature.character), alignment_of(creature.character)
    return _replacing(game, sheet, _foe_of(game, creature, catalog), kind, alignment, catalog)


def enemy_targeted(game: Game, sheet: Sheet, enemy: Enemy, catalog: Catalog) -> Change:
    foe = enemy.foe.updated(name=enemy.name)
    return _replacing(game, sheet, foe, enemy.kind, enemy.alignment, catalog)


def _replacing(
    game: Game, sheet: Sheet, foe: Foe, kind: str, alignment: str, catalog: Catalog
) -> Change:
    """The foe replaces the old target, and whatever was aimed at that one ends."""
    fitting = situations_against(sheet, kind, alignment)
    if alignment and ALIGNMENT in game.targets.protections:
        foe = foe.updated(details=foe.details | {ALIGNMENT.path[-1]: alignment})
    foe = foe.updated(situations=dict.fromkeys(map(key, fitting), True))
    ending = cleared(game, sheet, catalog)
    notes = (ending.note, f"Ticked for it: {', '.join(fitting)}" * bool(fitting))
    return ending.plus({("target",): foe})._replace(
        name=f"Target {foe.name}", note=". ".join(each for each in notes if each)
    )


def _foe_of(game: Game, creature: Sheet, catalog: Catalog) -> Foe:
    traits = {name for _, each in creature.hero.effects.features for name in each.references}
    printed = set(map(key, _PRINTED_TRAIT.findall(creature.character.notes)))
    traits |= printed
    rules = game.targets
    asked = {e.path[0] for e in (*rules.protections, *rules.against_spells, *rules.against_drains)}
    chances = {stat.name: stat.value for stat in creature.listed("protection")}
    resists = protections(creature, "resist")
    named = (name for name, _ in protections(creature, "immune"))
    immune = [name for name in named if not catalog.find(name, Section.CONDITIONS)]
    immune += rules.immunities_of(" ".join([type_and_race(creature.character), *printed]))
    highest, *others = _reductions(creature) or [""]
    guards = {
        "reduction": highest,
        "details": {OTHER_REDUCTIONS.path[-1]: ", ".join(others)} if others else {},
        "resists": _listed(
            f"{name} {stat.value}" if stat.text.isdecimal() else name for name, stat in resists
        ),
        "immune": _listed(dict.fromkeys(immune)),
        "vulnerable": _listed(name for name, _ in protections(creature, "vulnerable")),
        "miss_chance": min(100, chances.get("miss_chance", 0)),
        "spell_resistance": chances.get("spell_resistance"),
        "constitution": max(0, creature.stats["con"].value),
        "evasion": next((each for each in reversed(Evasion) if each in traits), None),
        "magic_resistance": _MAGIC_RESISTANCE in traits,
    }
    numbers = {
        "name": creature.character.title,
        "defenses": {key(stat.label): stat.value for stat in creature.group("defense")},
        "hit_points": max(0, creature.hit_points) if creature.max_hp else None,
        "saves": {save_key(stat): stat.value for stat in creature.saves},
    }
    return validated(Foe, numbers | {name: each for name, each in guards.items() if name in asked})


def _reductions(creature: Sheet) -> list[str]:
    """The highest reduction comes first."""
    found = sorted(protections(creature, "reduction"), key=lambda each: -each[1].value)
    return [f"{stat.value}/{name.replace('nothing', '—')}" for name, stat in found]


def _listed(harms: Iterable[str]) -> str:
    """Says a shared limit only once, as in "nonmagical piercing, slashing"."""
    said, latest = [], ""
    for harm in harms:
        limit, _, kind = harm.rpartition(" ")
        said.append(kind if limit == latest and kind in PHYSICAL else harm)
        latest = limit
    return ", ".join(said)
