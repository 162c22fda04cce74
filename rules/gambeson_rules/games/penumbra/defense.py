"""Armor Class: one formula applies, and then every bonus and penalty adds."""

from gambeson_rules.character.character import Character
from gambeson_rules.engine.armor import worn_pieces
from gambeson_rules.engine.fields import Choices
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.engine.stacking import beaten, best
from gambeson_rules.engine.tally import Line, Tally, line
from gambeson_rules.games.common.stats import BASE
from gambeson_rules.games.penumbra.attacks import explodes
from gambeson_rules.games.penumbra.conditions import degradation
from gambeson_rules.play.plan import Verdict
from gambeson_rules.play.request import Incoming
from gambeson_rules.text import key

UNARMORED = "Unarmored"


def armor_class(hero: Hero) -> Tally:
    pieces = worn_pieces(hero, "armor")
    worn = [item for _, item in hero.worn["armor"]]
    formulas = [
        Tally(BASE, piece, _dexterity(hero, item.max_dex, item.title), source=item.title)
        for item, piece in zip(worn, pieces, strict=False)
    ]
    unarmored = Tally(BASE, hero.modifier("dex"), source=UNARMORED)
    if worn:
        idle = [_summary(unarmored).denied("not on offer while armor is worn")]
    else:
        formulas, idle = [unarmored], [each for piece in pieces for each in piece.lines()]
    for offer in (*hero.offers("ac", "set"), *hero.offers("ac", "rival")):
        if offer.reason:
            idle.append(offer)
        else:
            formulas.append(Tally(offer, source=offer.source))
    wear = [each for item in worn for each in degradation(hero, item, "ac")]
    bonuses = hero.stack(*worn_pieces(hero, "shield"), *hero.bonuses("ac"), *wear)
    return Tally(_one_formula(hero, formulas), bonuses, *idle)


def _dexterity(hero: Hero, cap: int | None, armor: str) -> Tally:
    dex = Tally(hero.modifier("dex"))
    return dex if cap is None else dex.capped(cap, lambda _: f"capped at {cap} by {armor}")


def _summary(formula: Tally) -> Line:
    return line(f"{formula.source} (formula)", formula.value)


def _one_formula(hero: Hero, formulas: list[Tally]) -> Tally:
    """One that an effect sets, or else the player's pick, or else the best."""
    forced = [offer.source for offer in hero.offers("ac", "set") if not offer.reason]
    wanted = key(forced[-1] if forced else hero.choice("ac_formula"))
    picked = next((each for each in formulas if key(each.source) == wanted), None)
    chosen = picked or formulas[best(formulas)]
    losers = [_summary(each) for each in formulas if each is not chosen]
    if picked:
        return Tally(chosen, Tally(*losers).denied(f"{chosen.source} is the formula in use"))
    return Tally(chosen, *(beaten(each, chosen, "one formula applies") for each in losers))


def formula_names(character: Character) -> Choices:
    names = [
        entry.title
        for _, entry in character.entries()
        if getattr(entry, "kind", "") == "armor"
        or any(effect.target == "ac" and effect.mode == "rival" for effect in entry.effects)
    ]
    return {"": "The best on offer"} | {name: name for name in (UNARMORED, *names)}


def told(sheet: Sheet, incoming: Incoming, verdict: Verdict) -> Verdict:
    """`verdict`, with what the enemy's damage dice do."""
    critical, notes = incoming.natural == 20, [verdict.note]
    if critical:
        notes.append("a critical hit rolls its damage dice twice")
    total = incoming.total
    if verdict.hit and total is not None and explodes(sheet.hero, total, verdict.value, critical):
        notes.append("at twice your AC, its damage dice explode")
    return verdict._replace(note="; ".join(filter(None, notes)))
