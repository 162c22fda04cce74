"""What a bonus action can add to the Attack action."""

from collections.abc import Callable

from gambeson_rules.character.items import Weapon
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.engine.standard_stats import routine
from gambeson_rules.engine.strike import Strike
from gambeson_rules.engine.wielding import Wielded
from gambeson_rules.fifth.attacks import STYLES
from gambeson_rules.rolls.attack_steps import BonusAttack, is_ranged

_EXTRA = "extra_attacks"


def offered(sheet: Sheet, main: Strike, pairs: Callable[[Weapon], bool]) -> list[BonusAttack]:
    """`pairs` tells which weapons can be fought with two at a time."""
    first = main.wielded
    if first.spell or first.is_second_attack or first.weapon.grip.off_hand:
        return []

    def is_as_far(other: Wielded) -> bool:
        return is_ranged(other.weapon, STYLES) == is_ranged(first.weapon, STYLES)

    def follows(other: Wielded) -> bool:
        if other.is_second_attack:
            return other.path == first.path
        return other.weapon.grip.off_hand and pairs(first.weapon) and pairs(other.weapon)

    if powers := _started(sheet):
        others = () if _given(sheet, main, powers) else (*sheet.strikes, *sheet.unarmed)
        counts = ((each, _given(sheet, each, powers)) for each in others if is_as_far(each.wielded))
        return [BonusAttack(e._replace(routine=routine(n)), True) for e, n in counts if n > 0]
    ready = sheet.strikes_with(lambda each: follows(each) and is_as_far(each))
    return [BonusAttack(each) for each in ready if not each.blocked]


def _started(sheet: Sheet) -> set[str]:
    """The titles of the powers that are on and spend the bonus action on attacks."""
    effects = sheet.hero.effects
    return {
        power.title
        for _, power in (effects.features if _EXTRA in effects.spellings else ())
        if power.active and power.timing.action == "bonus_action"
        if any(each.target == _EXTRA for each in power.effects)
    }


def _given(sheet: Sheet, strike: Strike, powers: set[str]) -> int:
    lines = sheet.hero.with_bonuses(_EXTRA, strike.wielded.scope).lines()
    return int(sum(each.counted for each in lines if each.source in powers))
