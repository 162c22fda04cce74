"""The card of a feat, spell, power or condition, and the line that stands for it in a list."""

import re

from gambeson_rules.advancement.alternates import replaced_by
from gambeson_rules.advancement.archetypes import steps_given_up
from gambeson_rules.advancement.budgets import is_feat
from gambeson_rules.advancement.prerequisites import in_words, unmet
from gambeson_rules.character.editing import value_at
from gambeson_rules.character.effects import Effect
from gambeson_rules.character.feature_parts import ACTIONS, ITEM, LAPSES, SLOT
from gambeson_rules.character.features import Feature
from gambeson_rules.dice.expression import Number
from gambeson_rules.dice.printing import dice_in_words
from gambeson_rules.engine.effect_index import Granted
from gambeson_rules.engine.explaining import Row, explain
from gambeson_rules.engine.own_names import caster_level
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.engine.spells import (
    cantrip_word,
    damage_type_of,
    dc_text,
    has_dc,
    save_of,
    spell_dc,
    spell_duration,
)
from gambeson_rules.engine.stat import with_dice
from gambeson_rules.errors import Path
from gambeson_rules.magic.casting import failure_chance, mending_dice
from gambeson_rules.reports.cards.card import (
    Card,
    Fact,
    KeyFact,
    facts_of,
    for_you,
    with_sign,
)
from gambeson_rules.reports.cards.effects import effect_sentences, is_own_pool
from gambeson_rules.text import capitalized, key, plural, spaced
from gambeson_rules.upkeep.paying import price_of, stat_for
from gambeson_rules.upkeep.timing import HOUR, time_text

_LEFT = {
    "uses": "{} of {} left today",
    "short_uses": "{} of {} left until a rest",
    "charges": "{} of {} charges left",
}
_ALLOWED = {"uses": "{} a day", "short_uses": "{} between rests", "charges": "{} charges"}
_PAID = {"round": " each round", "tick": " for a roll"}
_LONGEST_TILE = 9
_GROWING_RANGE = re.compile(
    r"\b(?:(?P<base>\d{1,4}) ft \+ )?(?P<step>\d{1,4}) ft (?:a level|per (?P<levels>[1-9]) levels)"
)


def feature_card(sheet: Sheet, feature: Feature, path: Path) -> Card:
    figures = _figures(sheet, feature, path)
    rolled = Row("", capitalized(roll_text(sheet, feature, path)), _dc_sum(sheet, feature, path))
    effects = (Row("", capitalized(each)) for each in effect_sentences(sheet.hero, feature, path))
    return Card(
        feature.title,
        _kind(sheet, feature, path),
        [each for each in figures if len(each.text) <= _LONGEST_TILE],
        feature.summary,
        _facts(sheet, feature, path),
        for_you([each for each in (rolled, *effects) if each.text]),
    )


def feature_line(sheet: Sheet, feature: Feature, path: Path) -> str:
    """The line is empty if the feature has no numbers."""
    effects = effect_sentences(sheet.hero, feature, path, briefly=True)
    said = "; ".join(filter(None, (roll_text(sheet, feature, path), *effects)))
    lasts = duration_text(sheet, feature, path)
    return f"{said}, for {lasts}" if said and lasts else said


def roll_text(sheet: Sheet, feature: Feature, path: Path) -> str:
    """Such as "8d6+4 fire, Dex DC 15 for half"."""
    impact, said = feature.impact, ["fizzled until a rest"] if feature.casting.fizzled else []
    if impact.damage or impact.attack:
        strike = sheet.spell_strike(path, feature)
        if impact.attack:
            rays = f"{len(strike.routine)} attacks at " * (len(strike.routine) > 1)
            said.append(
                f"{rays}{with_dice(with_sign(strike.attack.value), strike.attack.dice)} to hit"
            )
        if impact.damage:
            kind = damage_type_of(sheet.hero, path, feature)
            said.append(strike.damage_words(kind or "damage"))
    if feature.mends and (feature.is_spell or not feature.cost.most):  # else no amount is picked
        dice = dice_in_words(mending_dice(sheet, path, feature))
        said.append(f"heals {dice}" if impact.heals else f"{dice} temporary hit points")
    if check := sheet.hero.rules.get(key(impact.check)):
        said.append(f"rolls {check.label} at {with_sign(sheet.hero.value(key(impact.check)))}")
    return ", ".join(filter(None, (*said, _save(sheet, feature, path))))


def _save(sheet: Sheet, feature: Feature, path: Path) -> str:
    against, outcome, _ = save_of(sheet.hero, path, feature)
    outcome = "for half" if outcome == "half" else outcome
    return against and f"{against} {dc_text(sheet.hero, path, feature)} {outcome}".strip()


def _dc_sum(sheet: Sheet, feature: Feature, path: Path) -> str:
    if not feature.impact.save.strip():
        return ""
    terms = explain(spell_dc(sheet.hero, path, feature), signed=False)
    return "DC: " + ", ".join(f"{each.figure} {each.text}" for each in terms) if terms[1:] else ""


def duration_text(sheet: Sheet, feature: Feature, path: Path) -> str:
    if not feature.timing.duration:
        return ""
    if feature.active and feature.running.rounds_left:  # as rage does, it may raise its own formula
        return _span(sheet, feature.running.rounds_left + feature.running.elapsed)
    rounds = spell_duration(sheet.hero, path, feature)
    if isinstance(rounds, Number):
        return _span(sheet, rounds.value) if rounds.value > 0 else ""
    return f"{dice_in_words(rounds)} rounds"


def _span(sheet: Sheet, rounds: int) -> str:
    """Words a duration as a book does, such as "2 days", and not as a countdown."""
    if not sheet.hero.book.counts_minutes:
        return time_text(sheet, rounds)
    days, rest = divmod(rounds, 24 * HOUR)
    if days > 1 and not rest:
        return plural(days, "day")
    return "1 minute" if rounds == 10 else time_text(sheet, rounds)


def range_text(sheet: Sheet, feature: Feature) -> str:
    """A spell's range, worked out for its caster unless metamagic may have changed it."""

    def in_feet(growing: re.Match[str]) -> str:
        steps = caster_level(sheet.hero, feature) // int(growing["levels"] or 1)
        return f"{int(growing['base'] or 0) + steps * int(growing['step'])} ft"

    printed = feature.spell.range
    return printed if feature.running.cast_with else _GROWING_RANGE.sub(in_feet, printed)


def left_text(sheet: Sheet, feature: Feature, path: Path) -> str:
    """Gives "3 of 4 left today", or "4 a day" for a feature that is not yet held."""
    namesake = next((each for each in feature.effects if is_own_pool(each, feature)), None)
    pool = feature.payer or (namesake.target if namesake else "")
    if pool in ("", SLOT, ITEM):
        return ""
    stat = stat_for(sheet, path, pool)
    if path and stat in sheet.hero.rules:
        return pool_text(sheet, stat)
    if not (formula := feature.uses.count or (namesake and namesake.value)):
        return ""
    granted = Granted(Effect(target=pool, value=formula), feature, path)
    return allowance(pool, sheet.hero.worked_out(formula, granted=granted))


def allowance(pool: str, count: object) -> str:
    return _ALLOWED.get(pool.partition(".")[0], "{}").format(count)


def pool_text(sheet: Sheet, stat: str) -> str:
    wording = _LEFT.get(sheet.hero.rules[stat].family, "{} of {} left")
    return wording.format(sheet.left(stat), sheet.hero.value(stat))


def _kind(sheet: Sheet, feature: Feature, path: Path) -> str:
    level, school = feature.casting.spell_level, spaced(feature.spell.school)
    if feature.is_spell:
        kind = f"level {level} {school or 'spell'}" if level is not None else school or "spell"
        if level == 0:
            kind = f"{school} {cantrip_word(sheet.hero, feature.casting.cast_as)}".strip()
        whose = "cast on you" if feature.casting.by_another else feature.casting.cast_as
        return " · ".join(filter(None, (capitalized(kind), "ritual" * feature.spell.ritual, whose)))
    if path[:1] == ("classes",):
        holder = value_at(sheet.character, path[:-2])
        gained = f", level {feature.level}" if feature.level else ""
        return f"{holder.name or 'Class'} feature{gained}"
    if path[:1] == ("ancestry",):
        return f"{sheet.character.race} trait"
    if path[:1] == ("items",):
        return f"Power of {value_at(sheet.character, path[:2]).title}"
    return "Feat" if is_feat(feature) else capitalized(spaced(feature.category or "feature"))


def _figures(sheet: Sheet, feature: Feature, path: Path) -> list[Fact]:
    impact, hero = feature.impact, sheet.hero
    strike = sheet.spell_strike(path, feature) if impact.damage or impact.attack else None
    return facts_of(
        ("To hit", strike and impact.attack and strike.attack_stat.text),
        ("Damage", strike and impact.damage and strike.damage_words()),
        ("Heals", impact.heals and dice_in_words(mending_dice(sheet, path, feature))),
        (
            "Save DC",
            impact.save.strip() and has_dc(hero, feature) and spell_dc(hero, path, feature).value,
        ),
    )


def _facts(sheet: Sheet, feature: Feature, path: Path) -> list[Fact]:
    hero, spell, timing = sheet.hero, feature.spell, feature.timing
    action = ACTIONS.get(timing.action or "", "")
    lasts = duration_text(sheet, feature, path)
    if feature.cost.paid == "round" and feature.payer and not lasts:
        lasts = "While you pay for it"
    elif lasts and timing.concentration:
        lasts = f"Concentration, up to {lasts}"
    has_caster_level = feature.is_spell and "caster_level" in hero.book.families
    failure, reach = failure_chance(sheet, path, feature), range_text(sheet, feature)
    if reach != spell.range:
        reach += f" ({spell.range})"
    return facts_of(
        KeyFact("Casting time" if feature.is_spell else "Takes", spell.casting_time or action),
        KeyFact("Range", reach or _distances(sheet, feature)),
        KeyFact("Affects", spell.area),
        ("Components", spell.components),
        KeyFact("Duration", lasts or spell.lasts),
        ("Save", feature.is_spell and _save(sheet, feature, path)),
        ("Spell resistance", spell.resisted and "Applies"),
        ("Caster level", has_caster_level and caster_level(hero, feature)),
        ("Spell failure", failure and f"{failure}%"),
        ("Spell level", feature.metamagic and f"{feature.metamagic:+d}"),
        ("Costs", _cost(sheet, feature, path)),
        ("Uses", left_text(sheet, feature, path)),
        ("Regains", feature.uses.regains and f"{_regained(sheet, feature, path)} a day"),
        ("Lends", feature.lends.pool and _lent(sheet, feature, path)),
        ("Ends if", timing.ends_if and LAPSES[timing.ends_if]),
        ("Afterwards", timing.afterwards),
        ("Does not grow", steps_given_up(sheet.character, path, feature)),
        ("Replaces", _replaced(sheet, feature)),
        ("Prerequisites", capitalized(in_words(feature.needs, hero.book))),
        ("You lack", not feature.waived and ", ".join(unmet(hero, feature))),
    )


def _replaced(sheet: Sheet, feature: Feature) -> str:
    """A character of another race lacks these traits, so their ids are spelled out."""
    by_id = [capitalized(spaced(each.rpartition(".")[2])) for each in feature.replaces]
    names = replaced_by(sheet.character, feature)
    return ", ".join(names if len(names) >= len(by_id) else by_id)


def _lent(sheet: Sheet, feature: Feature, path: Path) -> str:
    most, rounds = (sheet.hero.own_number(feature, path, "lends", n) for n in ("most", "rounds"))
    return f"{max(1, most)} at a time, for {_span(sheet, max(1, rounds))}"


def _distances(sheet: Sheet, feature: Feature) -> str:
    feet, names = "/".join(map(str, feature.delivery.range)), sheet.hero.book.weapons.ranges
    return feet and f"{feet} ft" + f" ({'/'.join(names)})" * bool(names)


def _regained(sheet: Sheet, feature: Feature, path: Path) -> str:
    return dice_in_words(sheet.hero.own_formula(feature, path, "uses", "regains"))


def _cost(sheet: Sheet, feature: Feature, path: Path) -> str:
    """The cost is not mentioned if it is simply one of the feature's own uses."""
    cost = feature.cost
    if cost.pool == SLOT:
        return "A spell slot" + _PAID.get(cost.paid, "")
    price = price_of(sheet, path, feature) if cost.pool != ITEM else None
    family, _, name = spaced(feature.payer).partition(".")
    is_shared = key(name) != key(feature.name)
    if not price or not (is_shared or cost.amount or cost.most or cost.paid in _PAID):
        return ""
    noun = "charge" if family == "charges" else "use"
    amount = plural(price.amount, noun)
    if cost.most:
        amount = f"Up to {plural(sheet.hero.own_number(feature, path, 'cost', 'most'), noun)}"
    is_anothers = is_shared and noun == "use"
    return amount + f" of {name or family}" * is_anothers + _PAID.get(cost.paid, "")
