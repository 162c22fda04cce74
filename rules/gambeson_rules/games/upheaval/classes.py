"""What classes give: Combat Proficiency, extra attacks, hit dice, save ranks and sneak attack."""

from collections.abc import Iterator
from typing import NamedTuple

from gambeson_rules.advancement.class_totals import at_level, class_dice, impossible_faces, one_die
from gambeson_rules.character.character import Character
from gambeson_rules.character.classes import ClassLevels
from gambeson_rules.character.effects import Effect
from gambeson_rules.character.features import Feature
from gambeson_rules.character.values import ABILITIES
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.standard_stats import BASE
from gambeson_rules.engine.tally import Line, Tally, line, remark
from gambeson_rules.text import key, plural

RANKS_A_LEVEL = 3


class Progression(NamedTuple):
    hit_dice: str = ""
    attack_bonus: int | str = ""
    extra_attacks: tuple[int, ...] = ()
    prime: str | None = None


_D8 = "alchemist bard cleric druid elementalist inquisitor magus oracle spellwright warlock"
CLASSES = {
    "barbarian": Progression("d12", "level", (6, 11)),
    "fighter": Progression("d10", "level", (6, 11)),
    "rogue": Progression("d8", "3 * level / 4", (8, 15)),
    "wizard": Progression("d6", "level / 2", prime="int"),
    **dict.fromkeys(("monk", "paladin", "ranger"), Progression("d10")),
    **dict.fromkeys(_D8.split(), Progression("d8")),
    **dict.fromkeys(("sorcerer", "witch"), Progression("d6")),
}
_DISPUTED_DICE = {"barbarian": "d10", "monk": "d8"}


def published(levels: ClassLevels) -> Progression:
    return CLASSES.get(key(levels.name), Progression())


def progression(levels: ClassLevels) -> Progression:
    """What the player typed, and the published figures for the rest."""
    table = published(levels)
    return Progression(
        levels.hit_dice.strip() or table.hit_dice,
        table.attack_bonus if levels.attack_bonus == "" else levels.attack_bonus,
        levels.extra_attacks or table.extra_attacks,
        levels.prime or table.prime,
    )


def levels_in(character: Character, name: str) -> int:
    return sum(each.level for each in character.classes if key(each.name) == name)


def combat_proficiency(hero: Hero) -> Tally:
    lines = []
    several = len(hero.character.classes) > 1
    reading = "each class's bonus is rounded down, then they add" if several else ""
    for place, levels in enumerate(hero.character.classes):
        formula = progression(levels).attack_bonus
        if formula == "":
            lines.append(remark(levels.title, "type its progression on the Build page"))
        else:
            lines.append(line(levels.title, at_level(formula, levels, place), reading=reading))
    return hero.total("bab", *lines)


def number_of_attacks(hero: Hero) -> Tally:
    earned = [
        (sum(level <= levels.level for level in progression(levels).extra_attacks), levels.title)
        for levels in hero.character.classes
    ]
    extra, title = max(earned, default=(0, ""))
    return hero.total("attacks", line("Base", 1), *([line(title, extra)] if extra else []))


def hit_points(hero: Hero) -> Tally:
    lines, earlier = [], 0
    for place, levels in enumerate(hero.character.classes):
        lines += _class_hit_points(levels, place, is_first=earlier == 0)
        earlier += levels.level
    lines.append(line(f"Con, for {plural(hero.level, 'level')}", hero.named("con") * hero.level))
    if typed := hero.character.hit_points.base:
        lines.append(line("Other hit points", typed))
    return hero.total("max_hp", Tally(*lines).rounded_down())


def _class_hit_points(levels: ClassLevels, place: int, is_first: bool) -> list[Line]:
    die = progression(levels).hit_dice
    other = None if levels.hit_dice else _DISPUTED_DICE.get(key(levels.name))
    reading = f"the {levels.name} has a {die}, though one page says {other}" if other else ""
    groups = class_dice(levels, place, die, maximal=is_first)
    return [group._replace(reading=reading) for group, _ in groups]


def prime_ability(character: Character) -> str | None:
    """It is the prime ability of the highest class that has one."""
    ranked = sorted(character.classes, key=lambda levels: -levels.level)
    return next(filter(None, (progression(levels).prime for levels in ranked)), None)


def save_dc(hero: Hero) -> Tally:
    prime = prime_ability(hero.character)
    missing = remark("Prime ability", "pick your class's on the Build page")
    ability = hero.modifier(prime) if prime else missing
    return hero.total("save_dc", BASE, line("Level", hero.level), ability)


def save_ranks(hero: Hero, name: str) -> list[Line]:
    ranks = hero.character.ranks.get(name)
    return [line("Ranks", ranks)] if ranks else []


def features(character: Character) -> Iterator[Feature]:
    if level := levels_in(character, "rogue"):
        effect = Effect(target="damage", value=f"{(level + 1) // 2}d6", situation="Sneak attack")
        yield Feature(name="Sneak attack", effects=(effect,))


def warnings(character: Character) -> Iterator[str]:
    level = character.level
    ranks = {name: character.ranks.get(f"save.{code}", 0) for code, name in ABILITIES.items()}
    if sum(ranks.values()) > RANKS_A_LEVEL * level:
        spent, allowed = sum(ranks.values()), RANKS_A_LEVEL * level
        yield f"Saves hold {plural(spent, 'rank')}; level {level} allows {allowed}."
    for name, count in ranks.items():
        if count > level:
            yield f"The {name} save has {plural(count, 'rank')}; level {level} allows {level}."
    for place, levels in enumerate(character.classes):
        if die := progression(levels).hit_dice:
            yield from impossible_faces(levels, one_die(die, place)[1])
        if levels.name.strip() and progression(levels).attack_bonus == "":
            yield f"{levels.title}: type its Combat Proficiency on the Build page."
