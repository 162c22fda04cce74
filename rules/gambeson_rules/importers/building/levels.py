"""Race, classes and racial Hit Dice."""

import re
from collections import Counter
from itertools import pairwise

from gambeson_rules.character.character import Race
from gambeson_rules.character.classes import ClassLevels
from gambeson_rules.character.editing import validated
from gambeson_rules.importers.building import progressions
from gambeson_rules.importers.building.draft import Draft
from gambeson_rules.importers.conventions import Progression
from gambeson_rules.importers.record import Dice, Level, Record
from gambeson_rules.text import capitalized

_MOST_DICE = 60
_NEAREST_RACE = "The catalog has no {}, so it has the traits of the {}."


def add_levels(draft: Draft) -> None:
    """Racial Hit Dice are levels in the creature's type, so that a sheet reads "Dragon 20"."""
    if draft.record.size is None and not draft.record.classes:
        draft.guesses.append("No size or type is given, so it is taken to be Medium.")
    if draft.record.conventions.by_proficiency:
        _add_5e_levels(draft)
    else:
        _add_d20_levels(draft)
    _add_race(draft)


def _add_5e_levels(draft: Draft) -> None:
    record = draft.record
    for words, level, _ in record.classes:
        name = _class_name(draft, words)
        die = record.hit_dice[0].die if record.hit_dice else progressions.USUAL_DIE
        known = _catalog_class(draft, name)
        homemade = _levels(name.title(), level, die).updated(saves=record.proficient_saves)
        draft.classes.append(known.updated(level=level) if known else homemade)
    levels = sum(each.level for each in draft.classes)
    if levels and sum(dice.number for dice in record.hit_dice) in (0, levels):
        draft.fields["choices"]["unrolled_hit_dice"] = "hero"
        return
    if levels:
        draft.guesses.append("Its levels are not its Hit Dice, so it is built as a monster.")
    dice = record.hit_dice or [_guessed_dice(draft)]
    first, *others = (_levels(_type_name(record.type), *each) for each in dice)
    draft.classes = [first.updated(saves=record.proficient_saves), *others]
    if record.challenge is not None:
        draft.fields["choices"]["challenge"] = record.challenge


def _guessed_dice(draft: Draft) -> Dice:
    """As many of its kind's dice as best explain its base attack, and then its hit points."""
    record = draft.record
    die, totals = progressions.die_of_type(record), record.totals
    rate = progressions.of_type(record, record.type, die).attack_rate
    con = ((record.scores.get("con") or 10) - 10) // 2

    def misfit(number: int) -> tuple[bool, bool, float]:
        bonus = number * con if record.hit_point_bonus is None else record.hit_point_bonus
        average = number * (int(die[1:]) + 1) / 2 + bonus
        attack = int(number * rate)
        return (
            totals.get("bab", attack) != attack,
            bonus != number * con,
            abs(average - totals.get("max_hp", 0)),
        )

    number = min(range(1, _MOST_DICE), key=misfit)
    draft.guesses.append(f"No Hit Dice are given. Its other figures suggest {number}{die}.")
    return Dice(number, die)


def _add_d20_levels(draft: Draft) -> None:
    record = draft.record
    left: Counter[str] = Counter()
    for dice in record.hit_dice or _implied_dice(draft):
        left[dice.die] += dice.number
    type, classes = record.type, record.classes
    if not classes and _has_unnamed_class(record):
        first = record.hit_dice[0]
        classes = [Level(progressions.CLASS_BY_DIE.get(first.die, "warrior"), first.number)]
        draft.guesses.append(f"No class is named. Its dice suggest {classes[0][0]}.")
        type = "animal"  # a lycanthrope's other dice
    for words, level, _ in classes:
        if 0 < level <= left.total():
            draft.classes.append(_class_levels(draft, _class_name(draft, words), level, left))
            left[draft.classes[-1].hit_dice] -= level
        else:
            draft.unread.append(f"Levels that its Hit Dice do not cover: {words} {level}")
    racial, count = [], left.total()
    for die, number in left.most_common():
        if (number := min(number, count)) > 0:
            gives = progressions.of_type(record, type, die)
            racial.append(_levels(_type_name(type), number, die, gives))
            count -= number
    draft.classes[:0] = racial
    if not racial:
        _maximize_first_die(draft)


def _implied_dice(draft: Draft) -> list[Dice]:
    """For "hp 34 (4 HD)": each class's own die, and its type's for the rest."""
    record, dice = draft.record, []
    for words, level, _ in record.classes:
        known = _catalog_class(draft, _class_name(draft, words))
        dice.append(Dice(level, known.hit_dice if known else progressions.USUAL_DIE))
    if not dice and not record.hit_dice_count:
        return [_guessed_dice(draft)]
    racial = record.hit_dice_count - sum(each.number for each in dice)
    return [*dice, Dice(racial, progressions.die_of_type(record))] if racial > 0 else dice


def _has_unnamed_class(record: Record) -> bool:
    """A humanoid's own dice are d8s, and in 3.5 it never has just one. A lycanthrope has both."""
    if record.type != "humanoid" or not record.hit_dice:
        return False
    first, *others = record.hit_dice
    if others:
        return record.conventions.hides_classes and "shapechanger" in record.subtypes
    return first.die in ("d10", "d12") or (record.conventions.hides_classes and first == (1, "d8"))


def _add_race(draft: Draft) -> None:
    """Without a class, a name such as "Human Skeleton" does not give the race's traits."""
    record = draft.record
    if not record.conventions.names_races and not record.classes:
        return
    first = record.classes[0].name if record.classes else ""
    printed = record.race or first.removesuffix(_class_name(draft, first)).strip()
    words = re.findall(r"[-a-z]+", printed) or [*record.subtypes[: bool(record.classes)]]
    for name in (" ".join(words), *map(" ".join, pairwise(words)), *words):
        if race := draft.find(Race, name, "races"):
            if record.conventions.by_proficiency and name != " ".join(words):
                if _lists_other_traits(record, race):
                    break
                draft.guesses.append(_NEAREST_RACE.format(printed, race.name))
            features = tuple(f.updated(choice="") if f.asks else f for f in race.features)
            draft.fields |= {"race": race.name, "ancestry": race.updated(features=features)}
            return
    draft.fields["race"] = capitalized(printed)


def _lists_other_traits(record: Record, race: Race) -> bool:
    """Whether the block lists its features, and most of this race's are not among them."""
    missing = sum(each.name.lower() not in record.qualities for each in race.features)
    return ", " in record.qualities and 2 * missing > len(race.features)


def _type_name(type: str) -> str:
    return capitalized(type or "creature")


def _class_name(draft: Draft, words: str) -> str:
    """`words` can start with a race, as in "frost giant ranger"."""
    parts = words.split()
    endings = (" ".join(parts[at:]) for at in range(len(parts)))
    known = (e for e in endings if e in progressions.PSIONIC_CLASSES or _catalog_class(draft, e))
    record = draft.record
    has_race = not record.race and any(words == each.name for each in record.classes[:1])
    return next(known, parts[-1] if parts and has_race else words)


def _catalog_class(draft: Draft, name: str) -> ClassLevels | None:
    name = "wizard" if name in progressions.SPECIALISTS else name
    return draft.find(ClassLevels, name, "classes")


def _class_levels(draft: Draft, name: str, level: int, dice: Counter[str]) -> ClassLevels:
    fitting = [die for die, number in dice.items() if number == level]
    printed = fitting[-1] if fitting else dice.most_common(1)[0][0]
    if (known := _catalog_class(draft, name)) is None:
        return _levels(name.title(), level, printed, progressions.of_class(name, printed))
    # A template can change a class's hit die.
    retyped = dice[known.hit_dice] <= 0 and fitting
    return known.updated(level=level, hit_dice=printed if retyped else known.hit_dice)


def _levels(name: str, level: int, die: str, gives: Progression | None = None) -> ClassLevels:
    fields = progressions.table_of(gives) if gives else {}
    return validated(ClassLevels, {"name": name, "level": level, "hit_dice": die} | fields)


def _maximize_first_die(draft: Draft) -> None:
    """A player's class starts with a full hit die, and an NPC's class does not."""
    for place, levels in enumerate(draft.classes):
        if levels.name.lower() not in progressions.NPC_CLASSES:
            sides = int(levels.hit_dice.partition("d")[2])
            draft.classes[place] = levels.updated(hp_rolls=(sides,))
            return
