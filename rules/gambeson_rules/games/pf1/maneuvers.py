"""Combat maneuver bonus and defense."""

from gambeson_rules.d20.sizes import size_line, steps_above
from gambeson_rules.engine.effect_index import Scope
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.standard_stats import BASE, SIZE_MODIFIERS, size_of
from gambeson_rules.engine.tally import Line, Tally, line

_AC_TYPES_IN_CMD = (
    "circumstance",
    "deflection",
    "dodge",
    "insight",
    "luck",
    "morale",
    "profane",
    "sacred",
)
_A_MANEUVER = Scope(facts=frozenset({"melee"}))


def _special_size(hero: Hero) -> list[Line]:
    return size_line(hero, -SIZE_MODIFIERS[size_of(hero)])


def maneuver_bonus(hero: Hero) -> Tally:
    """A maneuver is an attack roll, so what adds to every melee attack adds to it."""
    nimble = steps_above("tiny", hero) <= 0 or hero.character.absent.get("str")
    agile = hero.amount("agile_maneuvers") and hero.named("dex") > hero.named("str")
    own = line("Base attack", hero.value("bab")), hero.modifier("dex" if nimble or agile else "str")
    base = hero.base("cmb", *own, *_special_size(hero))
    return hero.stack(*base, *hero.bonuses("cmb"), *hero.shared_bonuses("attack", _A_MANEUVER))


def maneuver_defense(hero: Hero) -> Tally:
    bab = line("Base attack", hero.value("bab"))
    if hero.amount("defensive_training") and hero.level > bab.counted:
        bab = line("Hit Dice, in place of base attack", hero.level)
    from_ac = [
        each for each in hero.bonuses("ac") if each.type in _AC_TYPES_IN_CMD or each.offered < 0
    ]
    with_cha = hero.amount("cha_for_cmd") and hero.named("cha") > hero.named("dex")
    dex = hero.modifier("cha" if with_cha else "dex")
    if hero.amount("loses_dex"):
        lost = "you have lost your Dex bonus"
        dex = dex.denied(lost) if dex.counted > 0 else dex
        from_ac = [
            each.denied(lost) if each.type == "dodge" and each.offered > 0 else each
            for each in from_ac
        ]
    base = hero.base("cmd", BASE, bab, hero.modifier("str"), dex, *_special_size(hero))
    return hero.stack(*base, *from_ac, *hero.bonuses("cmd"))
