"""Which stances, powers and spells Best turn may switch before it attacks."""

from gambeson_rules.character.features import SPELL_COMBAT, Category, Feature
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.errors import Path
from gambeson_rules.magic.held_spells import was_cast
from gambeson_rules.turn.actions import every_action
from gambeson_rules.upkeep.paying import prices_of
from gambeson_rules.upkeep.timing import awaited

BONUS_ACTION = "bonus_action"
ONE_A_TURN = ("swift", BONUS_ACTION)
"""The kinds of action that leave the attack its own, and of which a turn has one."""
_QUICK = ("free", *ONE_A_TURN)
_NO_CHOICE = (Category.SHAPE, Category.CONDITION)


def candidates(sheet: Sheet, may_spend: bool) -> dict[Path, Feature]:
    """Each comes after any that it needs. What the player has paid for is never ended."""
    features = sheet.hero.effects.features
    kept = {each.timing.only_one for _, each in features if each.active and not each.is_stance}
    spells = {each.path for each in every_action(sheet) if _is_a_quick_boon(each.feature)}
    offered = {
        path: each
        for path, each in features
        if each.is_stance or path in spells or _can_open_a_turn(each)
        if each.is_stance or may_spend or not is_costly(each)
        if not (SPELL_COMBAT in each.tags and was_cast(sheet.hero))
        if each.active or each.timing.only_one not in kept - {""}
        if not each.is_paid_to_run or not any(p.warning for p in prices_of(sheet, path, each))
        if not each.has_ways or asks_only_for_a_weapon(each)
    }
    needs = {path: awaited(sheet, each) for path, each in offered.items()}
    free = {path: offered[path] for path, needed in needs.items() if not needed}
    return free | {path: offered[path] for path, need in needs.items() if need and need[0] in free}


def actions_spent(sheet: Sheet) -> frozenset[str]:
    """A turn that was taken leaves its swift or bonus action marked until the next round."""
    return frozenset(ONE_A_TURN).intersection(sheet.character.used_this_turn)


def asks_only_for_a_weapon(power: Feature) -> bool:
    """Points that it could trade for extras, as an arcane pool's, are left as they are."""
    is_asked = power.asks == "weapon" and (power.timing.asks_anew or power.is_spell)
    unasked = power.updated(timing={"asks_anew": False}, cost={"points": ""})
    return is_asked and not unasked.has_ways


def _is_a_quick_boon(spell: Feature) -> bool:
    """Whether it is a spell that helps its caster's attacks and leaves time for them."""
    is_ready = spell.is_cast_by_holder and not (spell.is_on or spell.rides_a_roll)
    does_more = spell.impact.damage or spell.impact.attack or spell.is_instant
    is_quick = spell.timing.action in _QUICK and spell.asks in (None, "", "weapon")
    return is_ready and is_quick and bool(spell.effects) and not does_more


def _can_open_a_turn(power: Feature) -> bool:
    """Whether it is a power of the character's own, which is off and leaves time to attack."""
    if power.active or power.is_spell or power.lends.pool or power.category in _NO_CHOICE:
        return False
    is_quick = power.timing.action in _QUICK
    is_quick = is_quick or (power.timing.action is None and power.is_paid_to_run)
    return is_quick and power.is_switched and bool(power.effects) and not power.is_instant


def is_costly(feature: Feature) -> bool:
    takes_a_slot = feature.is_spell and feature.casting.spell_level != 0
    return bool(feature.is_paid_to_run or takes_a_slot or feature.timing.afterwards)
