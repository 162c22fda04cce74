"""Hit Dice: those of a race, of a class that the catalog lacks, and what they rolled."""

from collections import Counter
from itertools import product
from typing import cast

from gambeson_rules.catalog.sections import Section
from gambeson_rules.character.classes import ClassLevels, LevelTaken
from gambeson_rules.d20.classes import SAVE_LABELS, base_save
from gambeson_rules.importers.building import body, progressions
from gambeson_rules.importers.building.draft import Draft
from gambeson_rules.importers.building.from_parts.entries import listings_for
from gambeson_rules.importers.conventions import Progression
from gambeson_rules.importers.record import Record
from gambeson_rules.importers.stated import Kind, Thing
from gambeson_rules.importers.stated_d20 import StatedD20
from gambeson_rules.text import capitalized, key

_SIDES = (4, 6, 8, 10, 12)
_MOST_UNKNOWN = 4
_MOST_DICE = 100
_NO_TABLE = "The catalog lacks the class {}. Check its base attack and saves on the Build page."
_NO_ROLLS = "The file has no hit point rolls, so its hit points are compared with average ones."


def describe_classes(draft: Draft, stated: StatedD20, racial_saves: str | None) -> None:
    """Gives each class what it needs if the catalog lacks it, and adds the racial Hit Dice."""
    record, left = draft.record, Counter[str]()
    for number, die in record.hit_dice:
        left[die] += number
    classes = [_as_specialist(each, stated) for each in stated.things if each.kind is Kind.CLASS]
    listings = [next(listings_for(draft, each, Section.CLASSES), None) for each in classes]
    for thing, listing in sorted(zip(classes, listings, strict=True), key=lambda e: not e[1]):
        name = thing.name.lower() if listing else _type_or_name(record, thing)
        racial = (
            progressions.of_type(record, name, "") if name in record.conventions.types else None
        )
        usual = cast(ClassLevels, listing.entry).hit_dice if listing else racial and racial.die
        variants = (progressions.VARIANTS.get((name, e.name.lower())) for e in thing.parts)
        if variant := next(filter(None, variants), None):
            usual, thing.state = variant.die, thing.state | progressions.table_of(variant)
        thing.state["hit_dice"] = die = _die(thing, usual or "", left)
        left[die] -= thing.level
        if racial:
            record.type = record.type or name
            saves = _saves_named(thing) or racial_saves or racial.saves
            _describe(thing, racial._replace(saves=saves), stated)
        elif not listing:
            _describe(thing, progressions.of_class(name, die), stated)
            if not stated.base_saves and name not in progressions.PSIONIC_CLASSES:
                draft.guesses.append(_NO_TABLE.format(thing.name))
    if (count := left.total() if classes or left else record.hit_dice_count) > 0:
        die = left.most_common(1)[0][0] if left else progressions.die_of_type(record)
        stated.things.insert(0, _racial_dice(draft, stated, min(count, _MOST_DICE), die))


def _type_or_name(record: Record, levels: Thing) -> str:
    """PCGen may name racial Hit Dice "Companion" or "Couatl Outsider"."""
    name = levels.name.lower()
    types = (each for each in record.conventions.types if f" {name}".endswith(f" {each}"))
    return record.type if name == "companion" else max(types, key=len, default=name)


def _saves_named(levels: Thing) -> str:
    """As in "Outsider (Fort/Ref)", where the aside is no archetype."""
    asides = " ".join(each.name.lower() for each in levels.parts if each.kind is Kind.SUBCLASS)
    if saves := " ".join(each for each in SAVE_LABELS if each in asides):
        levels.parts = [each for each in levels.parts if each.kind is not Kind.SUBCLASS]
    return saves


def _as_specialist(thing: Thing, stated: StatedD20) -> Thing:
    """An evoker is a wizard, whether that is the name of the class or of its subclass."""
    for each in [thing, *thing.parts]:
        school = progressions.SPECIALISTS.get(each.name.lower())
        if school and each.kind in (Kind.CLASS, Kind.SUBCLASS):
            stated.hints.append(school)
            thing.parts = [part for part in thing.parts if part is not each]
            thing.aliases, thing.state["name"] = ("wizard",), thing.name
    return thing


def _die(thing: Thing, usual: str, left: Counter[str]) -> str:
    """The file's dice and rolls come first, since a template can change a class's die."""
    if +left and left[usual] <= 0:
        return min(+left, key=lambda die: (left[die] != thing.level, -left[die]))
    least = max([int(usual[1:] or 0), *thing.state.get("hp_rolls", ())])
    return next(
        (f"d{each}" for each in _SIDES if 0 < least <= each), usual or progressions.USUAL_DIE
    )


def _describe(thing: Thing, gives: Progression, stated: StatedD20) -> None:
    thing.rules |= progressions.table_of(gives) | {"skills": stated.class_skills}


def _racial_dice(draft: Draft, stated: StatedD20, count: int, die: str) -> Thing:
    type = draft.record.type
    thing = Thing(Kind.CLASS, capitalized(type or "creature"), level=count)
    _describe(thing, progressions.of_type(draft.record, type, die), stated)
    thing.state["hit_dice"] = die
    if total := stated.racial_hit_points:
        thing.state["hp_rolls"] = [max(1, (total + at) // count) for at in range(count)]
    return thing


def settle_classes(draft: Draft, stated: StatedD20) -> None:
    _fit_first_die(draft)
    if stated.base_saves and draft.record.bond != "familiar":  # whose base saves are its master's
        for save in SAVE_LABELS:
            _fit_good_save(draft, save, stated.base_saves[save])
    if draft.master and draft.classes:
        first, grown = draft.classes[0], draft.hero().level - draft.so_far().level
        draft.classes[0] = first.updated(level=max(1, first.level - max(0, grown)))


def _fit_first_die(draft: Draft) -> None:
    """A hero's first die is at its maximum, and is none of the rolls."""
    for first in draft.classes[:1]:
        if first.hp_rolls[:1] == (int(first.hit_dice[1:]),):
            draft.classes[0] = first.updated(hp_rolls=first.hp_rolls[1:])
        elif first.hp_rolls or not first.source or first.name.lower() in progressions.NPC_CLASSES:
            draft.fields["choices"]["unrolled_hit_dice"] = "average"


def _fit_good_save(draft: Draft, save: str, base: int) -> None:
    places = [at for at, each in enumerate(draft.classes) if not each.source][:_MOST_UNKNOWN]
    if not places or base_save(save, draft.hero()).value == base:
        return
    for goods in product((False, True), repeat=len(places)):
        classes = list(draft.classes)
        for at, is_good in zip(places, goods, strict=True):
            others = [each for each in classes[at].saves if each != save]
            classes[at] = classes[at].updated(saves=(*others, *[save] * is_good))
        if base_save(save, draft.hero(classes=tuple(classes))).value == base:
            draft.classes = classes
            return


def add_favored_bonuses(draft: Draft, stated: StatedD20) -> None:
    has_them = ("choices", "favored_class") in draft.game.names.settings
    if has_them and stated.favored_classes:
        draft.fields["choices"]["favored_class"] = ", ".join(stated.favored_classes)
    draft.fields["levels"] = tuple(
        LevelTaken(of=name, favored=bonus if has_them and _is_favored(stated, name) else "")
        for name, bonus in _racial_levels(draft, stated) + stated.levels
    )


def _racial_levels(draft: Draft, stated: StatedD20) -> list[tuple[str, str]]:
    listed = {key(name) for name, _ in stated.levels}
    unlisted = [e for e in draft.classes[:1] if stated.levels and key(e.name) not in listed]
    return [(each.name, "") for each in unlisted for _ in range(each.level)]


def _is_favored(stated: StatedD20, name: str) -> bool:
    return not stated.favored_classes or key(name) in map(key, stated.favored_classes)


def fit_hit_points(draft: Draft, stated: StatedD20) -> None:
    """What is printed after the dice, less Con and feats, is first of all a favored class's."""
    bonus = draft.record.hit_point_bonus
    if bonus is None or draft.record.bond == "familiar":
        return
    rest = bonus - draft.hero(classes=body.without_dice(draft)).value("max_hp")
    if not stated.levels and "favored_class" in draft.fields["choices"]:
        levels = []
        for each in draft.classes:
            for _ in range(each.level):
                pick = "hit_point" if rest > 0 else "skill_rank"
                pick = pick if _is_favored(stated, each.name) else ""
                levels.append(LevelTaken(of=each.name, favored=pick))
                rest -= pick == "hit_point"
        draft.fields["levels"] = tuple(levels)
    draft.fields["hit_points"] = draft.fields["hit_points"].updated(base=rest)
    if not (stated.levels or stated.racial_hit_points) and draft.so_far().level > 1:
        draft.guesses.append(_NO_ROLLS)
