"""The eight types of attack, the missile damage limit, and the two optional rules."""

from functools import partial
from typing import NamedTuple

from gambeson_rules.character.items import Weapon
from gambeson_rules.dice.algebra import bounds, can_explode, times
from gambeson_rules.dice.expression import Call, Number
from gambeson_rules.engine import standard_stats
from gambeson_rules.engine.ability_swaps import swapped_lines
from gambeson_rules.engine.fields import Field
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.names import Swap
from gambeson_rules.engine.parts import Style
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.engine.stat import with_dice
from gambeson_rules.engine.strike import Strike
from gambeson_rules.engine.tally import Line, Part, Tally, line
from gambeson_rules.engine.wielding import Wielded, attack_total, damage_dice, magic
from gambeson_rules.game import Game
from gambeson_rules.games.collective.to_hit import other_way
from gambeson_rules.rolls import attack_steps, roll_fields
from gambeson_rules.rolls.plan import Damage, Outcome, Plan
from gambeson_rules.rolls.request import RollRequest


class AttackType(NamedTuple):
    label: str
    to_hit: tuple[str, ...]
    damage: tuple[str, ...]
    bonus: int = 0
    missile: bool = False


RATING = "strength rating"
TYPES = {
    "melee": AttackType("Melee weapon", ("str",), ("str",)),
    "natural": AttackType("Natural", ("str", "dex"), ("str",), bonus=2),
    "grafted": AttackType("Grafted", ("str", "dex"), ("str",), bonus=2),
    "kick": AttackType("Kick", ("str",), ("str",)),
    "thrown": AttackType("Thrown", ("str", "dex"), ("str",), missile=True),
    "bow": AttackType("Bow", ("dex",), (RATING,), missile=True),
    "crossbow": AttackType("Crossbow", ("dex", RATING), (RATING,), missile=True),
    "arquebus": AttackType("Arquebus", ("dex",), ("dex",), missile=True),
}
STYLES = {name: Style(kind.label, kind.missile) for name, kind in TYPES.items()}
_VERDICTS = {True: "hit ({})", False: "miss ({})", None: "{}"}


def _abilities(hero: Hero, wielded: Wielded, swap: Swap, names: tuple[str, ...]) -> list[Part]:
    """Where two abilities add, another stands in for the first."""
    weapon, usual = wielded.weapon, [hero.modifier(name) for name in names if name != RATING]
    parts: list[Part] = [*swapped_lines(hero, swap, usual[:1], wielded.scope), *usual[1:]]
    if RATING in names and weapon.strength_rating:
        most = max(0, hero.named("str"))
        reading = "a Strength Rating is a bonus, at most your Str modifier"
        rating = Tally(line("Strength Rating", weapon.strength_rating, reading=reading))
        parts.append(rating.capped(most, lambda _: f"limited to {most} by your Str"))
    return parts


def _two_hands(hero: Hero, weapon: Weapon) -> list[Line]:
    if weapon.style != "melee" or not weapon.two_handed:
        return []
    reading = "two hands multiply a Str bonus alone, rounded down, and never a penalty"
    return [line("Two hands: Str × 1.5", max(0, hero.named("str")) // 2, reading=reading)]


def strike(hero: Hero, wielded: Wielded) -> Strike:
    kind, thac0 = TYPES[wielded.weapon.style], hero.value("thac0")
    own = [
        line(f"To-hit bonus, from THAC0 {thac0}", other_way(thac0)),
        *_abilities(hero, wielded, Swap.ATTACK, kind.to_hit),
    ]
    if kind.bonus:
        own.append(line(f"{kind.label} attack", kind.bonus))
    attack, damage = attack_total(hero, wielded, *own), _damage(hero, wielded)
    return Strike(
        wielded,
        attack,
        damage.tally,
        damage.roll,
        standard_stats.routine(hero.value("attacks")),
        details=(_own_thac0(attack), kind.label, *attack_steps.ammunition_details(wielded)),
        blocked=attack_steps.out_of_ammunition(wielded),
    )


def _own_thac0(attack: Tally) -> str:
    """This THAC0 already has all of the weapon's bonuses, so the die is rolled bare."""
    dice = with_dice("die", attack.dice) if attack.dice else "bare die"
    return f"THAC0 {other_way(attack.value)} ({dice})"


def _damage(hero: Hero, wielded: Wielded, *one_off: Part) -> Damage:
    weapon, kind = wielded.weapon, TYPES[wielded.weapon.style]
    local = hero.local_bonuses("damage", wielded.scope)
    its_magic = [each for each in local if each.type == "enhancement"]
    own = Tally(damage_dice(hero, wielded), *magic(hero, wielded, "damage"), *its_magic)
    bonuses = Tally(
        *_abilities(hero, wielded, Swap.DAMAGE, kind.damage),
        *_two_hands(hero, weapon),
        *(each for each in local if each.type != "enhancement"),
        *hero.shared_bonuses("damage", wielded.scope),
        *one_off,
    )
    limit = max(0, bounds(own.expression)[1])
    if kind.missile and bonuses.dice:
        bonuses = _rolled_within(limit, bonuses)
    elif kind.missile:
        bonuses = bonuses.capped(limit, lambda lost: f"{lost} lost to the missile limit of {limit}")
    return attack_steps.damage_of(hero.limited("damage", own + bonuses, wielded.scope))


def _rolled_within(limit: int, bonuses: Tally) -> Tally:
    """Where bonuses have dice, only the roll can tell how much the missile limit takes."""
    if bounds(bonuses.expression)[1] <= limit and not can_explode(bonuses.expression):
        return bonuses
    limited = line(
        f"Bonuses, to the missile limit of {limit}",
        Call("min", (bonuses.expression, Number(limit))),
    )
    return Tally(limited, bonuses.denied("rolled inside the missile limit"))


def fields(hero: Hero) -> tuple[Field, ...]:
    way = "ascending" if hero.option("ascending_ac") else "descending"
    return (
        roll_fields.against(f"Target's AC ({way})", "AC"),
        roll_fields.MODIFIER,
        roll_fields.DAMAGE_MODIFIER,
    )


def plan(game: Game, sheet: Sheet, strike: Strike, request: RollRequest) -> Plan:
    hero, ac = sheet.hero, request.against
    turned = (lambda number: number) if hero.option("ascending_ac") else other_way
    needed = None if ac is None else turned(ac)
    damage = _damage(
        hero, strike.wielded, attack_steps.with_damage_modifier(sheet, Tally(), request)
    )
    doubling, again = hero.option("double_damage_on_20"), hero.option("bonus_attack_on_20")

    def judge(natural: int, total: int) -> Outcome:
        hit = game.dice.hits(hero, natural, total, needed)
        if natural == 1:
            return attack_steps.outcome(hit, damage, natural)
        if natural < 20:
            reached = f"hits AC {turned(total)}"
            return attack_steps.outcome(hit, damage)._replace(
                verdict=_VERDICTS[hit].format(reached)
            )
        words, dealt = ["hit on a natural 20"], damage
        if doubling and needed is None:
            words.append(f"double damage against AC {turned(total)} or worse")
        elif doubling and needed is not None and total >= needed:
            words, dealt = [*words, "double damage"], damage._replace(roll=times(2, damage.roll))
        if again:
            words.append("bonus attack")
        return Outcome(True, "; ".join(words), dealt, again=again)

    bonus = attack_steps.with_modifier(sheet, strike.attack, request)
    return Plan(
        strike.label,
        attack_steps.swings(strike, request, bonus, judge, game.dice.edge(hero, None, request)),
        "" if ac is None else f"AC {ac}",
        ("A bonus attack is on the same target, in the same segment.",) if again else (),
        partial(attack_steps.ammunition_spent, strike),
        most_throws=strike.wielded.ammunition.quantity if strike.wielded.ammunition else None,
    )
