"""Each attack as it stands against the target."""

from contextlib import suppress
from typing import NamedTuple

from gambeson_rules.character.editing import edited
from gambeson_rules.character.foe import NO_FOE
from gambeson_rules.character.items import Weapon
from gambeson_rules.dice.effort import FOR_A_KEYSTROKE, limited_effort
from gambeson_rules.dice.printing import dice_in_words
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.engine.stat import Stat
from gambeson_rules.engine.strike import Strike
from gambeson_rules.errors import Path, RulesError
from gambeson_rules.game import Game
from gambeson_rules.game.planning import roll_plan, sheet_for
from gambeson_rules.game.targeting import lacking, request_for
from gambeson_rules.rolls.attack_steps import ammunition_details
from gambeson_rules.rolls.plan import Plan
from gambeson_rules.rolls.request import RollRequest
from gambeson_rules.rolls.target_rules import is_protected
from gambeson_rules.text import capitalized

_PLAIN_STYLES = ("melee", "ranged")
_NOISE = 1e-9


class AttackLine(NamedTuple):
    strike: Strike
    """Its numbers include all that the target adds or takes away."""
    details: str
    edge: str = ""
    """Either "Advantage" or "Disadvantage", if it has one."""
    obstacle: str = ""
    """Why it cannot be made."""


class Stowed(NamedTuple):
    path: Path
    title: str


def attacks_listed(sheet: Sheet) -> list[Strike | Stowed]:
    """Ready attacks come before stowed weapons. A power with no attack roll is left out."""
    effects = sheet.hero.effects
    ready = (
        each
        for each in sheet.at_hand
        if not (each.is_unerring and each.wielded.spell and not each.wielded.spell.is_spell)
    )
    stowed = (
        Stowed(("items", place), item.title)
        for place, item in enumerate(sheet.character.items)
        if isinstance(item, Weapon) and not item.equipped and not item.grip.granted_by
        if item.quantity and effects.is_carried(item) and not effects.is_melded(item)
    )
    return [*ready, *stowed]


def attack_line(game: Game, sheet: Sheet, strike: Strike) -> AttackLine:
    """The damage shown leaves out bonuses that only the first hit on this target gets."""
    request = request_for(game, sheet, strike.name)
    line = AttackLine(strike, _details(game, sheet, strike), obstacle=strike.blocked)
    if strike.blocked or not (request != RollRequest() or game.dice.has_advantage):
        return line
    try:
        swing = roll_plan(game, sheet, strike.name, request).swings[0]
        seen = sheet_for(game, sheet, request).rollable[strike.name]
        if firsts := _first_on_this_target(seen):
            later = request.model_copy(update={"used_up": request.used_up | firsts})
            seen = sheet_for(game, sheet, later).rollable[strike.name]
    except RulesError as error:
        return line._replace(obstacle=sheet.worded(capitalized(error.cause)))
    aimed = seen if isinstance(seen, Strike) else strike
    if not aimed.instead_of_bonus:
        aimed = aimed._replace(attack=swing.bonus)
    return line._replace(strike=aimed, edge=capitalized(swing.edge.net))


def number_in_play(game: Game, sheet: Sheet, name: str) -> Stat | None:
    """As `Sheet.number`, but an attack's numbers are those against the target."""
    kind, _, weapon = name.partition(".")
    strike = sheet.rollable.get(f"weapon.{weapon}") if kind in ("attack", "damage") else None
    if not isinstance(strike, Strike):
        return sheet.number(name)
    aimed = attack_line(game, sheet, strike).strike
    return aimed.attack_stat if kind == "attack" else aimed.damage_stat


def turn_plans(game: Game, sheet: Sheet, strike: Strike, request: RollRequest) -> list[Plan]:
    """The full attack, where there is one and it is allowed, and then the single attack."""
    single = roll_plan(game, sheet, strike.name, request.model_copy(update={"single": True}))
    if game.has_full_attack(sheet, strike):
        with suppress(RulesError):  # what is ticked may allow only a single attack
            whole = request.model_copy(update={"full": True, "both_hands": True})
            return [roll_plan(game, sheet, strike.name, whole), single]
    return [single]


def prospects(game: Game, sheet: Sheet, name: str) -> str:
    """Gives "90% to hit · about 48 a turn". If too little is known, numpy is not loaded."""
    request, strike = request_for(game, sheet, name), sheet.rollable.get(name)
    if (
        not isinstance(strike, Strike)
        or request.foe == NO_FOE
        or lacking(game, sheet, strike, request)
    ):
        return ""
    from gambeson_rules.odds.chances import chances

    try:
        plan = turn_plans(game, sheet, strike, request)[0]
        with limited_effort(FOR_A_KEYSTROKE):
            odds = chances(plan, request.foe.hit_points or None)
    except RulesError:
        return ""
    drops = odds.drops or 0
    mean = f"{odds.mean:.1f}" if round(odds.mean, 1) < 10 else f"{odds.mean:,.0f}"
    hurdles = [f"{_percent(chance)} {what}" for what, chance in odds.hurdles.items()]
    damage = f"about {mean} {'before any save' if plan.awaits_a_save else 'a turn'}"
    if odds.mean < _NOISE:
        damage = "no damage gets through" if is_protected(request.foe) else "no damage"
    dropping = [f"{_percent(drops)} to drop"] * (drops > _NOISE)
    only = strike.wielded.spell and strike.wielded.spell.impact.harms_only
    limits = [f"harms only {only}"] * bool(only)
    return " · ".join([*limits, *hurdles[:1], damage, *dropping, *hurdles[1:]])


def if_drawn(game: Game, sheet: Sheet, path: Path) -> tuple[str, str, str]:
    """A stowed weapon's details, its bonuses and damage, and its prospects, were it in hand."""
    try:
        drawn = game.compute(edited(sheet.character, (*path, "equipped"), True))
    except RulesError as error:
        return "", "", error.cause
    strike = next((each for each in drawn.strikes if each.wielded.path == path), None)
    if strike is None:
        return "", "", ""
    line = attack_line(game, drawn, strike)
    numbers = f"{line.strike.attack_stat.text} · {dice_in_words(line.strike.damage_roll)}"
    return line.details, numbers, line.obstacle or prospects(game, drawn, strike.name)


def _percent(chance: float) -> str:
    """Only the impossible is 0%, and only the certain 100%."""
    whole = round(100 * chance + _NOISE)
    if whole in (0, 100) and abs(100 * chance - whole) > 100 * _NOISE:
        return ">99%" if whole else "<1%"
    return f"{whole}%"


def _first_on_this_target(seen: Strike | Stat) -> set[str]:
    lines = seen.damage.lines() if isinstance(seen, Strike) else ()
    return {each.once for each in lines if each.per_target and (each.counted or each.dice)}


def _details(game: Game, sheet: Sheet, strike: Strike) -> str:
    """Such as "110 ft · ×3 · piercing · 14 arrows"."""
    wielded, ammunition = strike.wielded, strike.wielded.ammunition
    plain = {style.label for name, style in game.weapons.styles.items() if name in _PLAIN_STYLES}
    dropped = {"", strike.label, *plain, *ammunition_details(wielded)}
    said = dict.fromkeys([*strike.details, wielded.weapon.hit.damage_type])
    details = [each for each in said if each not in dropped]
    if ammunition:
        details.insert(0, f"{ammunition.quantity} {ammunition.title.lower()}")
    return sheet.worded(
        " · ".join(details or [each for each in strike.details if each != strike.label])
    )
