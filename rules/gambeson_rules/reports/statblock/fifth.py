"""The layouts of the fifth edition, with a character's classes named."""

from collections.abc import Iterator

from gambeson_rules.character.classes import ClassLevels
from gambeson_rules.character.features import ALWAYS_PREPARED, Feature
from gambeson_rules.character.items import Armor
from gambeson_rules.dice.algebra import bounds
from gambeson_rules.dice.parser import parse
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.engine.stat import with_dice
from gambeson_rules.engine.strike import Strike
from gambeson_rules.fifth.attacks import reach_of
from gambeson_rules.magic.preparing import shelves
from gambeson_rules.reports.statblock import lists
from gambeson_rules.reports.statblock.lists import Lines, line, listable
from gambeson_rules.text import capitalized, key, plural, signed

_GUARDS = {"vulnerable": "Vulnerabilities", "resist": "Resistances", "immune": "Immunities"}


def original(sheet: Sheet) -> Lines:
    stats, abilities = sheet.stats, sheet.hero.book.abilities
    yield from _header(sheet, lists.creature_type(sheet), "Race")
    worn = ", ".join(listable(e.title).lower() for e in _armor(sheet))
    yield f"Armor Class {stats['ac'].value} {worn and f'({worn})'}"
    yield f"Hit Points {_hit_points(sheet)}"
    yield f"Speed {stats['speed'].value} ft."
    yield f"Initiative {signed(stats['initiative'].value)}"
    yield from ("", " ".join(map(str.upper, abilities)))
    yield " ".join(f"{stats[a].value} ({signed(stats[f'{a}_mod'].value)})" for a in abilities)
    yield ""
    yield line("Saving Throws", _notable_saves(sheet))
    yield from _details(sheet, "Damage ")
    yield from _sections(sheet)
    for strike in lists.strikes(sheet):
        aim = f"{_manner(strike)} Weapon Attack: {_to_hit(strike)} to hit"
        yield f"{_name(strike)}. {aim}, {_distance(strike)}, one target. {_hit(strike)}"


def revised(sheet: Sheet) -> Lines:
    stats = sheet.stats
    yield from _header(sheet, lists.creature_type(sheet).title(), "Species")
    initiative = stats["initiative"].value
    yield f"AC {stats['ac'].value} Initiative {signed(initiative)} ({max(0, 10 + initiative)})"
    yield f"HP {_hit_points(sheet)}"
    yield f"Speed {stats['speed'].value} ft."
    yield from ("", "Ability Score Mod Save")
    for name in sheet.hero.book.abilities:
        modifier, save = (signed(stats[each].value) for each in (f"{name}_mod", f"save.{name}"))
        yield f"{name.title()} {stats[name].value} {modifier} {save}"
    yield ""
    yield from _details(sheet, "")
    yield from _sections(sheet)
    for strike in lists.strikes(sheet):
        aim = f"{_manner(strike)} Attack Roll: {_to_hit(strike)}"
        yield f"{_name(strike)}. {aim}, {_distance(strike)} {_hit(strike)}"


def _header(sheet: Sheet, type: str, race: str) -> Lines:
    character = sheet.character
    yield character.title
    yield ", ".join(filter(None, (f"{lists.size(sheet)} {type}", listable(character.alignment))))
    yield line(f"{race}:", [listable(character.race)])
    yield line("Class:", [lists.classes(sheet)])
    yield ""


def _notable_saves(sheet: Sheet) -> Iterator[str]:
    """A block lists only the saves that add something to their ability's modifier."""
    for name in sheet.hero.book.abilities:
        save, modifier = sheet.stats[f"save.{name}"], sheet.stats[f"{name}_mod"].value
        if sum(1 for each in save.tally.lines() if each.counted) > bool(modifier):
            yield f"{name.title()} {signed(save.value)}"


def _sections(sheet: Sheet) -> Lines:
    """The traits, and the actions as far as the attacks."""
    if traits := list(filter(None, _traits(sheet))):
        yield from ("", "Traits", *traits)
    attacks = max((len(each.routine) for each in lists.strikes(sheet)), default=1)
    yield from ("", "Actions", f"Multiattack. It makes {attacks} attacks." if attacks > 1 else None)


def _armor(sheet: Sheet) -> list[Armor]:
    return [item for kind in ("armor", "shield") for _, item in sheet.hero.worn[kind]]


def _hit_points(sheet: Sheet) -> str:
    dice = lists.hit_dice(sheet, " ")
    return f"{lists.hit_points(sheet)} {dice and f'({dice})'}"


def _details(sheet: Sheet, before_guards: str) -> Lines:
    yield line("Skills", lists.bonuses(lists.skills(sheet)))
    for family, label in _GUARDS.items():
        yield line(before_guards + label, (harm for harm, _ in lists.guarded(sheet, family)))
    yield line("Feats", lists.feats(sheet))
    yield line("Class Options", [*lists.class_options(sheet), *lists.traits(sheet)])
    yield line("Gear", lists.gear(sheet))
    yield line("Active Effects", lists.running(sheet))
    yield f"Senses Passive Perception {sheet.stats['passive_perception'].value}"
    yield line("Languages", map(listable, sheet.character.languages.split(",")))
    yield f"Proficiency Bonus {signed(sheet.stats['proficiency'].value)}"


def _traits(sheet: Sheet) -> Lines:
    yield line("Features. It has", lists.qualities(sheet), end=".")
    ready = {id(each.spell) for shelf in shelves(sheet) for each in shelf.spells}
    for repertoire in lists.repertoires(sheet):
        if (caster := repertoire.caster) is None:
            yield "Innate Spellcasting. It casts these spells without slots."
            for uses, names in lists.by_uses(sheet, repertoire).items():
                yield f"{uses}: {', '.join(names)}"
            continue
        own_dc = key(f"spell_dc.{caster.name}")
        dc = sheet.hero.value(own_dc if own_dc in sheet.hero.rules else "save_dc")
        has = f"has these {listable(caster.name).lower()} spells{' prepared' * bool(ready)}"
        yield f"Spellcasting. It {has} (spell save DC {dc})."
        for level, spells in repertoire.by_level.items():
            slots = lists.slots(sheet, level, "", "pact")
            head = f"{lists.ordinal(level)} level" + f" ({plural(slots, 'slot')})" * bool(slots)
            at_hand = (e for e in spells if not (level and ready) or _is_ready(e, ready, caster))
            yield line(
                f"{head if level else 'Cantrips (at will)'}:", map(lists.spell_name, at_hand)
            )


def _is_ready(spell: Feature, prepared: set[int], caster: ClassLevels) -> bool:
    return id(spell) in prepared or ALWAYS_PREPARED in spell.tags or not caster.prepares


def _name(strike: Strike) -> str:
    return capitalized(lists.weapon_name(strike).replace(". ", " "))


def _manner(strike: Strike) -> str:
    return "Ranged" if lists.is_ranged(strike) else "Melee"


def _to_hit(strike: Strike) -> str:
    return with_dice(signed(strike.attack.value), strike.attack.dice)


def _distance(strike: Strike) -> str:
    weapon = strike.wielded.weapon
    if lists.is_ranged(strike) and weapon.range:
        return f"range {'/'.join(map(str, weapon.range))} ft."
    return f"reach {reach_of(strike.wielded)} ft."


def _hit(strike: Strike) -> str:
    own, riders = lists.damage(strike, " ")
    if strike.own_dice:
        own = f"{max(0, sum(bounds(parse(own))) // 2)} ({own})"
    return f"Hit: {own} {listable(strike.wielded.weapon.hit.damage_type)} damage{riders}."
