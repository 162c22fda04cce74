"""What games work out alike from class levels."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

from gambeson_rules.advancement.hit_dice import HitDice, unrolled_face
from gambeson_rules.character.character import Character
from gambeson_rules.character.classes import ClassLevels
from gambeson_rules.dice.formula import evaluate
from gambeson_rules.dice.parser import parse
from gambeson_rules.engine.fields import Field
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.scores import unshaped
from gambeson_rules.engine.tally import Line, Tally, line, remark
from gambeson_rules.errors import RulesError
from gambeson_rules.text import key, plural

UNROLLED_DICE = Field(
    ("choices", "unrolled_hit_dice"),
    "Dice not rolled are",
    "choice",
    {"hero": "Max, then half + 1", "average": "A monster's average"},
    "hero",
)


def takes_averages(character: Character) -> bool:
    """Whether its hit dice count as a monster's do until they are rolled."""
    return bool(UNROLLED_DICE.read(character.choices.get("unrolled_hit_dice")) == "average")


def at_level(
    formula: int | str, levels: ClassLevels, place: int, field: str = "attack_bonus"
) -> int:
    """Works out one of the formulas of the class at `place`, at that class's level."""
    if isinstance(formula, int):
        return formula
    try:
        return evaluate(parse(formula), lambda _: levels.level)
    except RulesError as error:
        raise error.inside("classes", place, field) from None


def one_die(text: str, place: int) -> tuple[Fraction, int]:
    """A class's hit die as its share and its sides: a rat's "1/4 d8" is a quarter of a d8."""
    path = ("classes", place, "hit_dice")
    fraction, _, die = text.strip().lower().partition("d")
    is_part = fraction.strip() in ("1/2", "1/3", "1/4", "1/8")
    dice = HitDice.read(die if is_part else text, path)
    if dice != HitDice(1, dice.sides):
        raise RulesError("needs one plain die, such as d8", path)
    return Fraction(fraction.strip() if is_part else 1), dice.sides


def class_dice(
    levels: ClassLevels, place: int, text: str, *, maximal: bool, average: bool = False
) -> list[tuple[Line, list[Fraction]]]:
    """Groups a class's hit dice with their faces. If `maximal`, the first is at its top."""
    if not text.strip():
        return [(remark(levels.title, "no hit die: pick its class on the Build page"), [])]
    share, sides = one_die(text, place)
    first = [sides] if maximal and levels.level else []
    rolled = levels.hp_rolls[: levels.level - len(first)]
    usual = Fraction(sides + 1, 2) if average else unrolled_face(sides)
    unrolled = [usual] * (levels.level - len(first) - len(rolled))
    groups = {
        f"d{sides}, the maximum at level 1": [share * face for face in first],
        f"{len(rolled)}d{sides} rolled": [Fraction(face) for face in rolled],
        f"{len(unrolled)}d{sides} at {float(share * usual):g} each": [share * f for f in unrolled],
    }
    return [
        (Line(f"{levels.title}: {how}", sum(faces), sum(faces)), faces)
        for how, faces in groups.items()
        if faces
    ]


def rolled_hit_points(hero: Hero, ability: str) -> Tally:
    """Hit dice, with an ability's modifier on each. No level gives less than 1."""
    average = takes_averages(hero.character)
    bonus, earlier, shortfall = unshaped(hero, ability), 0, Fraction(0)
    lines = []
    for place, levels in enumerate(hero.classes):
        maximal = not earlier and not average
        for group, faces in class_dice(
            levels, place, levels.hit_dice, maximal=maximal, average=average
        ):
            lines.append(group)
            shortfall += sum([1 - face - bonus for face in faces if face < 1 - bonus])
        earlier += levels.level
    lines.append(
        line(f"{ability.capitalize()}, for {plural(hero.level, 'level')}", bonus * hero.level)
    )
    if shortfall:
        lines.append(Line("At least 1 a level", shortfall, shortfall))
    if typed := hero.character.hit_points.base:
        lines.append(line("Other hit points", typed))
    return hero.total("max_hp", Tally(*lines).rounded_down())


def class_warnings(character: Character) -> Iterator[str]:
    names = Counter(key(levels.name) for levels in character.classes)
    for place, levels in enumerate(each.altered for each in character.classes):
        if levels.name.strip() and names.pop(key(levels.name), 1) > 1:
            yield f"{levels.name} is listed twice, and counts as two classes: add up its levels."
        if levels.hit_dice.strip() and levels.hp_rolls:
            yield from impossible_faces(levels, one_die(levels.hit_dice, place)[1])
            yield from surplus_faces(character, place)


def starts_at_maximum(character: Character, place: int) -> bool:
    """Whether this class has a hero's first die, which is not rolled."""
    return not takes_averages(character) and not any(e.level for e in character.classes[:place])


def surplus_faces(character: Character, place: int) -> Iterator[str]:
    levels = character.classes[place]
    if (
        len(levels.hp_rolls) == levels.level
        and not character.bond
        and starts_at_maximum(character, place)
    ):
        yield f"{levels.title}: one hit die too many. Leave out level 1's, the maximum."


def impossible_faces(levels: ClassLevels, sides: int) -> Iterator[str]:
    if not all(1 <= face <= sides for face in levels.hp_rolls):
        yield f"{levels.title}: a d{sides} cannot show all the hit dice typed for it."
