"""Spells a day, from a class's table and its casting ability; caster levels and DCs."""

from collections.abc import Iterator
from functools import lru_cache, partial

from gambeson_rules.character.advancing import advanced_by
from gambeson_rules.character.character import Character
from gambeson_rules.character.classes import ClassLevels
from gambeson_rules.character.effects import Effect
from gambeson_rules.character.features import Feature
from gambeson_rules.character.prepared import SpellRoom
from gambeson_rules.engine.effect_index import WHOLE_HERO
from gambeson_rules.engine.effect_lines import lines_of
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.standard_stats import BASE
from gambeson_rules.engine.stat import Stat
from gambeson_rules.engine.stat_rules import Family, StatRule
from gambeson_rules.engine.tally import Part, Tally, line
from gambeson_rules.magic import caster_stats
from gambeson_rules.rolls import attack_steps
from gambeson_rules.rolls.plan import Outcome, Plan
from gambeson_rules.text import key
from gambeson_rules.upkeep import resources

_ARCANE_TABLE = "arcane_table"
_CASTING_SCORE = "casting_score"
"""Points that count toward one class's casting ability, as a tiefling's do for a sorcerer."""


def features(character: Character, cantrips_run_out: bool) -> Iterator[Feature]:
    yield from caster_stats.created_slots(character)
    for levels, level in character.casting_levels():
        if not (levels.slots and levels.level):
            continue
        name = levels.name.strip()
        row, source = tuple(caster_stats.table_row(levels.slots, level)), f"{name} {level}"
        extra = next((each.title for each in levels.singled_out("extra_slot").values()), "")
        if levels.casts_freely:
            for at in range(1, len(row)) if extra else ():
                yield caster_stats.granting(extra, f"prepared.{name} level {at}", 1)
            extra = ""
        yield from _slots(name, source, row, levels.prime, cantrips_run_out, extra, levels.arcane)
        if row and row[0] and levels.prepares and not cantrips_run_out:
            yield caster_stats.granting(source, f"prepared.{name} level 0", row[0])
        for spell_level, count in enumerate(caster_stats.table_row(levels.known, level)):
            yield caster_stats.granting(source, f"{_limit_of(levels)} level {spell_level}", count)
        yield from _diminished(levels, level, cantrips_run_out)


def _limit_of(levels: ClassLevels) -> str:
    """The start of the name of the stats that its `known` table gives."""
    return f"{'prepared' if levels.casts_freely else 'known'}.{levels.name.strip()}"


def _diminished(levels: ClassLevels, level: int, cantrips_run_out: bool) -> Iterator[Feature]:
    """What archetypes take from the table's spells of each level, down to none."""
    name = levels.name.strip()
    for each in levels.subclasses:
        for at, count in enumerate(caster_stats.table_row(levels.slots, level)):
            family = "slots" if at or cantrips_run_out else "prepared" * levels.prepares
            if family and (fewer := min(count, each.changes.fewer_spells)):
                able = f"{levels.prime}_score >= {10 + at}" if levels.prime and at else ""
                loss = Effect(target=f"{family}.{name} level {at}", value=-fewer, when=able)
                yield Feature(name=each.title, effects=(loss,))
        for at, count in enumerate(caster_stats.table_row(levels.known, level)):
            if fewer := min(count, each.changes.fewer_known):
                yield caster_stats.granting(each.title, f"{_limit_of(levels)} level {at}", -fewer)


@lru_cache(maxsize=64)
def _slots(
    name: str,
    title: str,
    row: tuple[int, ...],
    ability: str | None,
    cantrips: bool,
    extra: str,
    arcane: bool,
) -> tuple[Feature, ...]:
    """A high modifier gives a bonus spell of each level up to it, and another for every 4 more.

    `extra` is the feature that gives a school's or a domain's slot, if any does.
    """
    table, bonuses, extras = [], [], []
    more = f"total.{_CASTING_SCORE}.{key(name)}" if key(name).isidentifier() else 0
    for level, count in list(enumerate(row))[0 if cantrips else 1 :]:
        target = f"slots.{name} level {level}"
        able = f"{ability}_score >= {10 + level}" if ability else ""
        table.append(Effect(target=target, value=count, when=able))
        if level and ability:
            bonus = f"max(0, ({ability}_lasting + {more} / 2 - {level}) / 4 + 1)"
            bonuses.append(Effect(target=target, value=bonus))
        if level and extra:
            extras.append(Effect(target=target, value=1, when=able))
    return (
        Feature(name=title, effects=tuple(table), tags=(_ARCANE_TABLE,) if arcane else ()),
        Feature(name="Bonus spells", effects=tuple(bonuses)),
        Feature(name=extra, effects=tuple(extras)),
    )


def _slot_count(target: str, hero: Hero) -> Tally:
    """Wizardry counts an arcane class's table a second time, however many rings give it."""
    rings = [
        e for e in hero.bonuses("wizardry") if e.counted == SpellRoom.named(target).slot_level > 0
    ]
    if not rings:
        return hero.total(target)
    tables = [e for e in hero.effects.general(target, "add") if _ARCANE_TABLE in e.entry.tags]
    doubled = lines_of(hero, tables, WHOLE_HERO)
    return hero.total(target, *(each._replace(source=rings[0].source) for each in doubled))


def _lost_spells(hero: Hero) -> dict[str, int]:
    """Counts the lost slots by stat. The highest slots that are not yet spent go first."""
    owed, lost = hero.amount("lost_spells"), {}
    slots = [name for name, rule in hero.rules.items() if rule.group == "slots"]
    for name in sorted(slots, key=lambda each: SpellRoom.named(each).slot_level, reverse=True):
        unspent = _slot_count(name, hero).value - hero.character.spent.get(name, 0)
        lost[name] = max(0, min(owed, unspent))
        owed -= lost[name]
    return lost


def _slots_after_losses(target: str, hero: Hero) -> Tally:
    whole, losses = _slot_count(target, hero), hero.bonuses("lost_spells")
    if losses and (lost := hero.once(_lost_spells).get(target)):
        return whole + line(losses[0].source, -lost)
    return whole


def _slot_rule(name: str) -> StatRule:
    usual = resources.SLOTS["slots"].rule(name)
    return usual._replace(rule=partial(_slots_after_losses, key(usual.name)))


SLOTS = {"slots": Family(_slot_rule, resources.SLOTS["slots"].examples)}


def _caster_level(hero: Hero, caster: ClassLevels) -> list[Part]:
    own = caster.caster_level_at(caster.level)
    advanced = caster.caster_level_at(hero.once(caster_stats.casters)[key(caster.name)][1]) - own
    classes = hero.character.classes
    without_spells = (
        line(each.title, each.caster_level_at(each.level))
        for each in classes
        if each.caster_level_only and key(caster.name) in advanced_by(each, classes)
    )
    with_spells = [line("Other classes", advanced)] if advanced else []
    return [line(caster.title, own), *with_spells, *without_spells]


def _caster_check(hero: Hero, caster: ClassLevels) -> list[Part]:
    return [line("Caster level", hero.value(key(f"caster_level.{caster.name}")))]


def _casting_modifier(hero: Hero, caster: ClassLevels) -> list[Part]:
    more = hero.bonuses(key(f"{_CASTING_SCORE}.{caster.name}"))
    halves = (line(each.source, int(each.counted) // 2) for each in more if each.counted)
    return [hero.modifier(caster.prime or "int"), *halves]


def _dc(hero: Hero, caster: ClassLevels) -> list[Part]:
    return [BASE, *_casting_modifier(hero, caster)]


def _concentration(hero: Hero, caster: ClassLevels) -> list[Part]:
    return [*_caster_check(hero, caster), *_casting_modifier(hero, caster)]


CASTING_SCORES = resources.family(_CASTING_SCORE, "Casting ability, as a {}", "inner", "sorcerer")
CLASS_STATS = {
    **caster_stats.class_family("caster_level", "{} caster level", _caster_level),
    **caster_stats.class_family("spell_dc", "{} DC, before spell level", _dc),
    **caster_stats.class_family(
        "caster_check", "{} against spell resistance", _caster_check, rolled=True
    ),
}
CONCENTRATION = caster_stats.class_family(
    "concentration", "{} concentration", _concentration, rolled=True
)


def failure_plan(chance: Stat) -> Plan:
    lost, works = Outcome(False, "the spell is lost"), Outcome(True, "the spell works")
    return Plan(chance.label, (attack_steps.percentile(chance.value, lost, works),), chance.text)
