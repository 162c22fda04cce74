"""Armor Class: one formula applies, and bonuses add to it."""

from collections.abc import Callable
from itertools import filterfalse

from gambeson_rules.character.items import Armor
from gambeson_rules.engine import standard_stats
from gambeson_rules.engine.ac_formulas import capped_dex, dex_for_ac, one_formula
from gambeson_rules.engine.armor import worn_pieces
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.tally import Line, Part, Tally, remark
from gambeson_rules.fifth.flags import EXPOSURES

MEDIUM_DEX_CAP = 2


def category(item: Armor) -> str | None:
    return item.category or ("heavy" if item.max_dex == 0 else None)


def _dexterity(hero: Hero, item: Armor) -> Part:
    if category(item) == "heavy" and not item.max_dex:
        return hero.modifier("dex").denied("heavy armor ignores Dex, for better or worse")
    usual = MEDIUM_DEX_CAP if item.category == "medium" else None
    return capped_dex(hero, usual if item.max_dex is None else item.max_dex, item.title)


def _is_hide(bonus: Line) -> bool:
    return bonus.type in ("armor", "natural") and bonus.counted > 0 and not bonus.stacks


def shields_in_hand(hero: Hero) -> list[Tally]:
    return worn_pieces(hero, "shield")


def armor_class(hero: Hero, shields: Callable[[Hero], list[Tally]] = shields_in_hand) -> Tally:
    """Natural armor and magical armor are formulas of their own: 10 + that + Dex."""
    pieces, bonuses = worn_pieces(hero, "armor", all_alike=True), hero.bonuses("ac")
    worn = [
        Tally(standard_stats.BASE, piece, _dexterity(hero, item), source=item.title)
        for (_, item), piece in zip(hero.worn["armor"], pieces, strict=False)
    ]
    hides = filter(_is_hide, bonuses)
    others = [
        Tally(standard_stats.BASE, hide, dex_for_ac(hero), source=hide.source) for hide in hides
    ]
    added = [*filterfalse(_is_hide, bonuses), *hero.bonuses("natural")]
    rest = hero.stack(*shields(hero), *added)
    return Tally(one_formula(hero, worn, others), rest, *([] if worn else pieces), *_exposure(hero))


def _exposure(hero: Hero) -> list[Line]:
    """Advantage against the character belongs to the attacker's roll, so AC only notes it."""
    eludes = hero.amount("elusive") > 0 and not hero.amount("incapacitated")
    return [
        remark(each.source, label.lower())
        for target, label in EXPOSURES.items()
        for each in hero.bonuses(target)
        if each.counted > 0 and not (eludes and target == "easy_to_hit")
    ]
