"""Each printed total beside the rules' own, and one removable line for each difference."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from gambeson_rules.character.features import DIFFERENCE, Feature
from gambeson_rules.character.items import Weapon
from gambeson_rules.character.values import ABILITIES
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.engine.strike import Strike
from gambeson_rules.engine.wielding import wielded_weapons
from gambeson_rules.importers.building.draft import Draft, Use, feature

_FEEDERS = (*ABILITIES, "bab", "ac")
"""Other totals are made from these, so their lines go in first."""
_WHY = "{source} has {printed}, and its parts give {computed}. Remove this to follow them."
_UNCANNY = "Pathfinder's books print this without uncanny dodge. The sheet follows the rule."
_TWICE = "The block prints two figures for this. The sheet keeps the first."
_HIDDEN = "The block does not say what its {} is worth, so the difference is taken as that."


class Check(NamedTuple):
    stat: str
    """A stat's name, or "attack" or "damage"."""
    label: str
    printed: int
    computed: int
    """By the game's rules, from the block's parts alone."""
    note: str = ""

    @property
    def minor(self) -> bool:
        return self.stat == "damage" or "." in self.stat


def checked(draft: Draft, sheet: Sheet, totals: Mapping[str, int]) -> list[Check]:
    """The checks of `sheet`. Its draft gains the lines that keep the printed totals."""
    stats = [_stat_check(draft, sheet, stat, total) for stat, total in totals.items()]
    hero, strikes = sheet.hero, _strikes(draft, sheet.strikes)
    attacks = [(use, c) for use in draft.uses for c in _attack_checks(use, strikes[use.strike])]

    for check in sorted(stats, key=lambda each: each.stat not in ABILITIES):
        if check.stat in _FEEDERS and check.printed != hero.value(check.stat):
            _keep_stat(draft, check, hero.value(check.stat))
            hero = draft.hero()
    if hero is not sheet.hero:
        strikes = _strikes(draft, [draft.game.strike(hero, w) for w in wielded_weapons(hero)])
    for check in stats:
        if check.stat not in _FEEDERS and check.note != _UNCANNY:
            _keep_stat(draft, check, hero.value(check.stat))
    kept: dict[tuple[str, str], int] = {}
    for place, (use, check) in enumerate(attacks):
        if (use.strike, check.stat) not in kept:
            kept[use.strike, check.stat] = check.printed
            _keep_attack(draft, use, check, strikes[use.strike])
        elif kept[use.strike, check.stat] != check.printed:
            attacks[place] = use, check._replace(note=_TWICE)
    return [*stats, *(check for _, check in attacks)]


def _stat_check(draft: Draft, sheet: Sheet, name: str, printed: int) -> Check:
    stat, note = sheet.stats[name], ""
    if (
        stat.value > printed
        and name == "flat_footed_ac"
        and draft.record.conventions.ignores_uncanny_dodge
    ):
        note = _UNCANNY if sheet.hero.amount("uncanny_dodge") else ""
    elif stat.value < printed and name == "ac" and (hide := _unpriced_armor(draft)):
        note = _HIDDEN.format(hide)
    return Check(name, stat.label, printed, stat.value, note)


def _unpriced_armor(draft: Draft) -> str:
    """A 5e block says "natural armor", and never how much."""
    parts = draft.record.armor_parts
    unpriced = (label for label, value in parts if value is None and label != "shield")
    return "" if any(item.kind == "armor" for item in draft.items) else next(unpriced, "")


def _strikes(draft: Draft, usual: Iterable[Strike]) -> dict[str, Strike]:
    """By name: the usual strikes, and those that exist only with a stance on."""
    strikes = {each.name: each for each in usual}
    for stance in {item.grip.granted_by for item in draft.items if isinstance(item, Weapon)} - {""}:
        draft.switch(stance, on=True)
        granted = (s for s in draft.sheet().strikes if s.wielded.weapon.grip.granted_by == stance)
        strikes |= {each.name: each for each in granted}
        draft.switch(stance, on=False)
    return strikes


def _attack_checks(use: Use, strike: Strike) -> list[Check]:
    checks = [Check("attack", f"{strike.label} attack", use.attack.bonuses[0], strike.attack.value)]
    if (damage := use.attack.damage.flat) is not None:
        checks.append(Check("damage", f"{strike.label} damage", damage, strike.damage.value))
    return checks


def _keep_stat(draft: Draft, check: Check, now: int) -> None:
    if check.note:
        hide = _unpriced_armor(draft)
        type = "natural" if "natural" in hide else "armor"
        effect = {"target": "ac", "type": type, "value": check.printed - now}
        draft.features.append(feature(hide.capitalize(), effect, notes=check.note))
    elif check.stat in ABILITIES and (belts := _setters_above(draft, check)):
        # A belt sets a score whatever is added to it, so the line takes the belt's place.
        draft.features.append(_difference(draft, check, now, supersedes=belts))
    else:
        _keep(draft, check, now, {})


def _setters_above(draft: Draft, check: Check) -> list[str]:
    floors = draft.hero().offers(check.stat, "floor")
    return [each.source for each in floors if each.counted > check.printed]


def _keep_attack(draft: Draft, use: Use, check: Check, strike: Strike) -> None:
    weapon = draft.items[use.place]
    scope = {"only_for": weapon.id}
    if isinstance(weapon, Weapon) and weapon.style == "melee" and weapon.range:
        # A throw that is not printed follows the blow.
        both = len({each.thrown for each in draft.uses if each.place == use.place}) > 1
        scope |= {"when": "ranged" if use.thrown else "melee"} if both or use.thrown else {}
    _keep(draft, check, (strike.attack if check.stat == "attack" else strike.damage).value, scope)


def _keep(draft: Draft, check: Check, now: int, scope: dict[str, Any]) -> None:
    if check.printed != now:
        effect = {"target": check.stat, "value": check.printed - now} | scope
        draft.features.append(_difference(draft, check, now, effect))


def _difference(
    draft: Draft, check: Check, now: int, *effects: Mapping[str, Any], **fields: Any
) -> Feature:
    program = draft.record.program
    notes = _WHY.format(source=program or "The stat block", printed=check.printed, computed=now)
    name = f"As in {program}" if program else "As printed"
    return feature(f"{name}: {check.label}", *effects, notes=notes, tags=[DIFFERENCE], **fields)
