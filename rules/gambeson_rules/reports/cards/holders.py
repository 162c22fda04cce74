"""The cards of races, classes and subclasses: what they give, by level."""

from collections.abc import Iterable

from gambeson_rules.advancement.archetypes import name_of, skip_in_words
from gambeson_rules.advancement.prerequisites import in_words, unmet
from gambeson_rules.character.advancing import advanced_by
from gambeson_rules.character.character import Race
from gambeson_rules.character.classes import CASTING, ClassChanges, ClassLevels, Subclass
from gambeson_rules.character.features import Feature
from gambeson_rules.character.needs import KINDS_OF_CASTER
from gambeson_rules.dice.formula import evaluate
from gambeson_rules.dice.parser import parse
from gambeson_rules.engine.explaining import Row
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.reports.cards.card import Block, Card, blocks_of, facts_of, with_sign
from gambeson_rules.text import capitalized, in_a_list, key, spaced

_LEVEL_COMPARED = 10
"""Nearly every class has this level, so their attack bonuses are told for it."""


def race_card(race: Race, word: str) -> Card:
    tiles = facts_of(("Size", race.size.capitalize()), ("Speed", race.speed and f"{race.speed} ft"))
    return Card(race.title, word, tiles, race.summary, blocks=_by_level(race.features))


def subclass_card(sheet: Sheet, subclass: Subclass) -> Card:
    pools = in_a_list(map(spaced, subclass.pools))
    features = tuple(each for levels in sheet.character.classes for each in levels.features)
    known = ClassLevels().updated(features=features)
    taken = [name_of(each, known) for each in subclass.replaces]
    taken += [skip_in_words(each, known) for each in subclass.skips]
    added = (
        (f"More {spaced(each.pool)}", ", ".join(name_of(name, known) for name in each.options))
        for each in subclass.adds_options
    )
    is_archetype = subclass.replaces or subclass.skips or subclass.alters
    return Card(
        subclass.title,
        f"One of the {pools}" if pools else "Archetype" if is_archetype else "Subclass",
        summary=subclass.summary,
        facts=facts_of(
            ("Replaces", "; ".join(dict.fromkeys(taken))),
            ("Alters", ", ".join(name_of(each, known) for each in subclass.alters)),
            *_changes(sheet, subclass.changes),
            *added,
            ("Prerequisites", in_words(subclass.needs, sheet.hero.book)),
        ),
        blocks=_by_level(subclass.features),
    )


def _changes(sheet: Sheet, changes: ClassChanges) -> list[tuple[str, str]]:
    book, lists = sheet.hero.book, in_a_list(map(spaced, changes.spell_list))
    ability = book.abilities.get(changes.prime or "")
    spells = (
        changes.no_spells and "None",
        changes.casting and CASTING[changes.casting],
        ability and f"Cast with {ability}",
        lists and f"From the {lists} list",
        (changes.slots or changes.known) and "By a table of its own",
        changes.fewer_spells and f"{changes.fewer_spells} fewer a day of each level",
        changes.fewer_known and f"{changes.fewer_known} fewer known of each level",
    )
    return [
        ("New class skills", _skills(changes.skills)),
        ("No longer class skills", _skills(changes.lost_skills)),
        ("Skill points a level", str(changes.skill_points or "")),
        ("Hit die", changes.hit_dice),
        ("Good saves", in_a_list(book.training.saves.get(each, each) for each in changes.saves)),
        ("Spells", ". ".join(str(each) for each in spells if each)),
    ]


def _skills(names: Iterable[str]) -> str:
    return ", ".join(spaced(each).replace(".", " ").title() for each in names)


def class_card(sheet: Sheet, levels: ClassLevels) -> Card:
    book = sheet.hero.book
    told_for = min(_LEVEL_COMPARED, levels.prestige_levels or _LEVEL_COMPARED)
    attack = levels.attack_bonus and evaluate(parse(str(levels.attack_bonus)), lambda _: told_for)
    ability = book.abilities.get(levels.prime or "")
    return Card(
        levels.name.strip() or "Class",
        f"Prestige class of {levels.prestige_levels} levels" if levels.prestige_levels else "Class",
        facts_of(
            ("Hit die", levels.hit_dice),
            (f"Attack at level {told_for}", attack and with_sign(int(attack))),
            ("Skills", levels.skill_points),
        ),
        levels.summary,
        facts_of(
            ("Good saves", in_a_list(book.training.saves[each] for each in levels.saves)),
            ("Class skills", _skills(levels.skills)),
            ("Spells", ability and book.magic and f"{CASTING[levels.casting]}, with {ability}"),
            ("Advances", _advancing(sheet, levels)),
            ("Prerequisites", in_words(levels.needs, book)),
            ("You lack", ", ".join(unmet(sheet.hero, levels))),
        ),
        _by_level(each for _, each in levels.features_in_force()),
    )


def _advancing(sheet: Sheet, levels: ClassLevels) -> str:
    """Gives "Wizard, at every level but 1", or the kind of caster if no class is advanced."""
    classes = sheet.character.classes
    advanced = advanced_by(levels, classes)
    names = [each.name for each in classes if key(each.name) in advanced]
    if not (what := in_a_list(names or [KINDS_OF_CASTER.get(e, e) for e in levels.may_advance])):
        return ""
    every = range(1, (levels.prestige_levels or levels.level) + 1)
    idle = [str(n) for n in every if levels.caster_level_at(n) == levels.caster_level_at(n - 1)]
    only = " (caster level only)" * levels.caster_level_only
    return f"{capitalized(what)}{only}, at every level" + (
        f" but {in_a_list(idle)}" if idle else ""
    )


def _by_level(features: Iterable[Feature]) -> list[Block]:
    rows: dict[int, list[Row]] = {}
    for each in sorted(features, key=lambda feature: feature.level):
        rows.setdefault(max(1, each.level), []).append(Row("", each.title, each.description))
    if list(rows) == [1]:
        return blocks_of(("It gives", rows[1]))
    return blocks_of(*((f"At level {level}", given) for level, given in rows.items()))
