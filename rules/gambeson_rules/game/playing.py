"""Switching things and letting time pass, which go the same way in every game."""

from gambeson_rules.catalog.catalog import Catalog
from gambeson_rules.character.editing import Change, Offer, applied, value_at
from gambeson_rules.character.features import Feature
from gambeson_rules.dice.faces import Faces
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.errors import Path
from gambeson_rules.game import Game
from gambeson_rules.game.targeting import lapsed_postures, target_gone
from gambeson_rules.game.using import Use, needs_asking, used, ways_to_use
from gambeson_rules.inventory.places import is_equippable
from gambeson_rules.upkeep import loans, timing
from gambeson_rules.upkeep.health import Vitality
from gambeson_rules.upkeep.paying import paid, price_of
from gambeson_rules.upkeep.timing import Rest


def ways_to_pick(game: Game, sheet: Sheet, path: Path) -> list[Use]:
    """What the player must choose between before the entry at `path` is switched, if anything."""
    entry = value_at(sheet.character, path)
    if not isinstance(entry, Feature) or entry.is_on or not entry.has_ways:
        return []
    ways = ways_to_use(game, sheet, path)
    return ways if needs_asking(ways) else []


def switched(
    game: Game, sheet: Sheet, path: Path, catalog: Catalog, faces: Faces | None = None
) -> Change:
    """Switches the item or feature at `path`, with a warning if that would fell the hero.

    To switch a spell on is to cast it. Without `faces`, as for a preview, nothing is rolled.
    """
    entry = value_at(sheet.character, path)
    if not isinstance(entry, Feature):
        name = f"{'Unequip' if entry.equipped else 'Equip'} {entry.title}"
        change = Change(name, {(*path, "equipped"): not entry.equipped})
        if not entry.equipped and is_equippable(entry):
            change = change.plus({(*path, "place", "inside"): ""})
        if not entry.equipped and entry.kind == "armor":
            change = change.plus({(*at, "equipped"): False for at, _ in sheet.hero.worn["armor"]})
    elif entry.is_on:
        change = timing.ended(sheet, path, entry, catalog)
        if entry.cost.paid == "round" and not entry.running.elapsed:  # Next round has not paid yet
            change = change.plus(paid(sheet, "", [price_of(sheet, path, entry)]).edits)
    elif first := timing.awaited(sheet, entry):
        before = used(game, sheet, *first, faces)
        change = used(game, game.compute(applied(sheet.character, before)), path, entry, faces)
        name = f"{before.name}; {change.name}"
        change = before.plus(change.edits).warned(change.warning)._replace(name=name)
    elif entry.has_ways:
        change = ways_to_use(game, sheet, path)[0].change(faces)
    else:
        change = used(game, sheet, path, entry, faces)
    if sheet.character.hit_points.damage and sheet.hit_points > 0:
        after = game.compute(applied(sheet.character, change))
        if after.hit_points <= 0:
            left = f"{after.hit_points} hit points, {game.health.state(after)}"
            return change.warned(f"That leaves you at {left}.")
    return change


def time_passed(
    game: Game, sheet: Sheet, rest: Rest | None, catalog: Catalog, faces: Faces | None = None
) -> Change:
    """Passes a rest, or else a round, for companions too. `faces` roll for any recharging."""
    change = _own_time_passed(game, sheet, rest, catalog, faces)
    for place, companion in enumerate(sheet.companions):
        theirs = _own_time_passed(game, companion, rest, catalog, faces).inside("companions", place)
        note = game.health.state(companion) if theirs.warning or theirs.offer else theirs.note
        change = change.plus({} if theirs.warning else theirs.edits)
        change = change.noted(note and f"{companion.character.title}: {note}")
    return change


def _own_time_passed(
    game: Game, sheet: Sheet, rest: Rest | None, catalog: Catalog, faces: Faces | None
) -> Change:
    state = game.health.vitality(sheet)
    new_turn: dict[Path, object] = {("used_this_turn",): ()}
    new_turn |= loans.older(sheet.character, rest.rounds if rest else 1)
    if rest is None:
        new_turn |= lapsed_postures(game, sheet.character)
        change = timing.next_round(sheet, catalog).plus(new_turn)
        if state is not Vitality.DEAD and (healing := _fast_healing(game, sheet)):
            both = change._replace(edits=healing.edits | change.edits, note=healing.note)
            return both.noted(change.note)
        if state is not Vitality.DYING or not game.health.dying_roll:
            return change
        text = f"You are dying. Next: {game.rules[game.health.dying_roll].label.lower()}."
        return change._replace(offer=Offer(text, game.health.dying_roll))
    change = timing.rested(sheet, rest, catalog).plus(
        target_gone(game, sheet.character).edits | new_turn
    )
    if faces and rest.is_a_night:
        charges = timing.recharged(sheet, faces)
        change = change.plus(charges.edits).noted(charges.note)
    if sheet.character.hit_points.damage and ("hit_points",) not in change.edits:
        change = change.noted("It heals nothing by itself")
    is_past_rest = state in (Vitality.DEAD, Vitality.DYING)
    return change._replace(warning=f"You are {state.value}.") if is_past_rest else change


def _fast_healing(game: Game, sheet: Sheet) -> Change | None:
    """What a round mends, if there is anything to mend. Only the best rate counts."""
    now = sheet.character.hit_points
    rate = max((each.counted for each in sheet.hero.bonuses("fast_healing")), default=0)
    amount = min(int(rate), max(now.damage, now.nonlethal))
    if amount <= 0:
        return None
    return game.health.healed(sheet, amount)._replace(note=f"Fast healing mends {amount}")
