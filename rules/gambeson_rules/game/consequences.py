"""What follows by itself from a character's state, however that state came about."""

from collections.abc import Iterator

from gambeson_rules.catalog.catalog import Catalog
from gambeson_rules.character.editing import Change, applied, together
from gambeson_rules.character.feature_parts import POOLS
from gambeson_rules.character.features import Feature
from gambeson_rules.engine.effect_index import AN_ITEM
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.errors import Path
from gambeson_rules.game import Game
from gambeson_rules.text import key
from gambeson_rules.upkeep import loans, timing
from gambeson_rules.upkeep.spending import counted

OUTLASTS_INCAPACITY = "outlasts_incapacity"
_LONGEST_CHAIN = 8


def settled(game: Game, sheet: Sheet, catalog: Catalog) -> tuple[Sheet, str]:
    """The sheet once all that cannot last has ended, and what ended, for the log."""
    notes = []
    for _ in range(_LONGEST_CHAIN):
        change = _consequences(sheet, catalog)
        if not change.edits:
            break
        sheet = game.compute(applied(sheet.character, change))
        notes.append(change.note)
    return sheet, ". ".join(filter(None, notes))


def _consequences(sheet: Sheet, catalog: Catalog) -> Change:
    if (returned := loans.returned(sheet.character)).edits:  # alone, since it moves other features
        return returned
    changes = [timing.all_ended(sheet, _lapsed(sheet), catalog), _counts_tidied(sheet)]
    for place, companion in enumerate(sheet.companions):
        theirs = _consequences(companion, catalog).inside("companions", place)
        changes.append(
            theirs._replace(note=theirs.note and f"{companion.character.title}: {theirs.note}")
        )
    return together(*changes) or changes[0]


def _lapsed(sheet: Sheet) -> Iterator[tuple[Path, Feature]]:
    for path, feature in timing.lasting(sheet):
        if feature.running.is_eased:
            yield path, timing.leaving_a_milder(feature)
        elif is_cut_short(sheet, feature) or (feature.active and timing.awaited(sheet, feature)):
            yield path, feature
    for place, item in enumerate(sheet.character.items):
        for index, power in enumerate(item.features):
            path = ("items", place, "features", index)
            is_running = power.active and power.is_switched
            if is_running and not sheet.hero.effects.is_at_hand(path, power):
                yield path, power


def is_cut_short(sheet: Sheet, feature: Feature) -> bool:
    """Whether the character is in no state to keep it up."""
    if not (feature.running.concentrating or feature.timing.ends_if):
        return False
    scope = AN_ITEM.including((), feature)
    if sheet.hero.amount("keeps_going", scope) > 0:
        return False
    is_hardy = sheet.hero.amount(OUTLASTS_INCAPACITY, scope) > 0
    is_frail = feature.timing.ends_if == "incapacitated" and not is_hardy
    needs_wits = feature.running.concentrating or is_frail
    if needs_wits and sheet.hero.amount("incapacitated") > 0:
        return True
    return not sheet.hero.named("conscious")


def _counts_tidied(sheet: Sheet) -> Change:
    """Moves each spent count to the entry that owns it, and drops counts that nothing owns."""
    character, homes = sheet.character, sheet.hero.effects.pools.homes
    edits: dict[Path, object] = {}
    if character.hit_points.temporary_from and not character.hit_points.temporary:
        edits["hit_points", "temporary_from"] = ""
    sharers: dict[str, list[str]] = {}
    for name, home in homes.items() if character.spent else ():
        for stat in {name, home.namesake}:
            sharers.setdefault(stat, []).append(name)
    for stat, count in character.spent.items():
        for name in sharers[stat] if stat in homes else ():
            share = min(count, max(0, sheet.hero.value(name) - homes[name].spent))
            edits |= counted(sheet, name, homes[name].spent + share)
            count -= share
    return Change("", edits | {("spent", stat): None for stat in _stale_counts(sheet)})


def _stale_counts(sheet: Sheet) -> set[str]:
    """Finds the counts of pools that nothing gives, even at a level still to come."""
    pools = {stat for stat in sheet.character.spent if stat.startswith(POOLS)}
    if not (unknown := {stat for stat in pools if stat not in sheet.hero.rules}):
        return unknown
    effects = (each for _, entry in sheet.character.entries() for each in entry.chosen_effects)
    return unknown - {key(each.target) for each in effects if each}
