"""A character's stances, each with what it gives just now."""

from collections import defaultdict
from collections.abc import Iterable

from gambeson_rules.character.features import Feature
from gambeson_rules.engine.effect_index import AN_ITEM, Granted, Scope, names_read_by
from gambeson_rules.engine.effect_lines import line_of
from gambeson_rules.engine.explaining import figure
from gambeson_rules.engine.fields import Field
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.engine.tally import Tally
from gambeson_rules.errors import Path
from gambeson_rules.game.target_chips import Toggle
from gambeson_rules.text import key
from gambeson_rules.upkeep.timing import awaited

_MOST_TRADED = 40
"""This limits a homemade stance that has no limit of its own."""


def _stances(sheet: Sheet) -> list[tuple[Path, Feature]]:
    """The kinds of a power, such as its judgments, are offered once that power is on."""
    stances = ((at, each) for at, each in sheet.hero.effects.features if each.is_stance)
    return [(at, e) for at, e in stances if not (e.timing.only_one and awaited(sheet, e))]


def _scopes(sheet: Sheet) -> list[Scope]:
    """There is one scope for each kind of weapon that is ready."""
    kinds = {each.wielded.scope.facts: each.wielded.scope for each in reversed(sheet.strikes)}
    return list(kinds.values())[::-1] or [AN_ITEM]


def _unlike(scopes: list[Scope], stance: Feature) -> Iterable[Scope]:
    """Keeps one of all the scopes that the stance's effects cannot tell apart."""
    effects = list(filter(None, stance.chosen_effects))
    names = frozenset[str]().union(*map(names_read_by, effects))
    wanted = frozenset(key(each.only_for) for each in effects)
    return {(e.facts_among(names), wanted.intersection(e.keys)): e for e in scopes}.values()


def stance_chips(sheet: Sheet) -> list[Toggle]:
    scopes, chips = _scopes(sheet), []
    for path, stance in _stances(sheet):
        gains = (_gains(sheet, path, stance, scope) for scope in _unlike(scopes, stance))
        chips.append(Toggle(stance.title, stance.active, path, next(filter(None, gains), "")))
    return chips


def stance_amounts(sheet: Sheet) -> list[Field]:
    """There is a field for each stance that is on and lets the player pick an amount."""
    stances = ((at, each) for at, each in _stances(sheet) if each.active and each.asks == "number")
    return [Field((*path, "choice"), f"{each.name} by") for path, each in stances]


def highest_amount(sheet: Sheet, path: Path, stance: Feature) -> int:
    """The amount past which it trades no more, as Power Attack stops at the base attack bonus."""

    def trade(amount: int) -> list[object]:
        set_to = stance.updated(choice=amount)
        totals = (_totals(sheet, path, set_to, scope).values() for scope in _scopes(sheet))
        return [(tally.counted, tally.dice) for each in totals for tally in each]

    most = trade(_MOST_TRADED)
    return next(amount for amount in range(1, _MOST_TRADED + 1) if trade(amount) == most)


def _totals(sheet: Sheet, path: Path, stance: Feature, scope: Scope) -> dict[str, Tally]:
    totals: dict[str, Tally] = defaultdict(Tally)
    for place, effect in enumerate(stance.chosen_effects):
        if effect and effect.mode == "add":
            granted = Granted(effect, stance, (*path, "effects", place))
            totals[effect.target] += line_of(sheet.hero, granted, scope)
    return totals


def _gains(sheet: Sheet, path: Path, stance: Feature, scope: Scope) -> str:
    """Such as "−3 / +6" for attack and damage, or "−2, one more"."""
    totals = _totals(sheet, path, stance, scope)
    said = {name: figure(t.counted, t.dice) for name, t in totals.items() if t.counted or t.dice}
    attack, damage, defense = said.get("attack"), said.get("damage"), sheet.main_defense
    more = totals["extra_attacks"].value
    words = (
        f"{attack} / {damage}" if attack and damage else attack or (damage and f"{damage} damage"),
        defense.name in said and f"{said[defense.name]} {defense.short_label}",
        more > 0 and f"{'one' if more == 1 else more} more",
    )
    return ", ".join(each for each in words if each).replace("-", "−")
