"""Hit points for one class or several: multi, split, dual and mixed, with `&` classes."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from gambeson_rules.advancement.class_totals import impossible_faces
from gambeson_rules.advancement.hit_dice import HitDice, unrolled_face
from gambeson_rules.advancement.progression import Advancement
from gambeson_rules.character.classes import ClassLevels
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.stacking import best_of
from gambeson_rules.engine.tally import Line, Tally, line, remark
from gambeson_rules.text import plural

COMBINATIONS = {
    "multi": "Multi-class",
    "split": "Split-class",
    "dual": "Dual-class",
    "mixed": "Mixed-class",
}


class Class(NamedTuple):
    levels: ClassLevels
    dice: HitDice


def _classes(hero: Hero) -> list[Class]:
    return [
        Class(each, HitDice.read(each.hit_dice, ("classes", place, "hit_dice")))
        if each.hit_dice.strip()
        else Class(each, HitDice(0, 0))
        for place, each in enumerate(hero.character.classes)
        if each.level
    ]


def hit_points(hero: Hero) -> Tally:
    classes, con = _classes(hero), hero.named("con")
    plain = [each for each in classes if not each.dice.whole]
    combined = _combined(hero.choice("class_combination"), plain, con)
    whole = [_class_hit_points(each, con) for each in classes if each.dice.whole]
    base = hero.character.hit_points.base
    racial = [line("Racial hit points", base)] if base else []
    return hero.total("max_hp", combined, *whole, *racial)


def _combined(how: str, classes: list[Class], con: int) -> Tally:
    if len(classes) > 1 and how == "mixed":
        typed = [
            _class_hit_points(each, con) for each in classes if each.levels.hit_points is not None
        ]
        return best_of(
            [_class_hit_points(_mixed(classes), con), *typed], "mixed classes take the better"
        )
    if how == "dual":
        earlier = [
            max((c.levels.level for c in classes[:at]), default=0) for at in range(len(classes))
        ]
        return Tally(
            *(
                _class_hit_points(each, con, above)
                for each, above in zip(classes, earlier, strict=True)
            )
        )
    worths = [_class_hit_points(each, con) for each in classes]
    if how == "split" or len(classes) < 2:
        return Tally(*worths)
    reason = f"multi-class: divided among {len(classes)} classes"
    shares = (
        each._replace(counted=Fraction(each.counted, len(classes)), reason=each.reason or reason)
        for each in worths
    )
    return Tally(*shares).rounded_down()


def _mixed(classes: list[Class]) -> Class:
    """The better number of dice and the better die, each taken by itself."""
    most = max((each.dice for each in classes), key=lambda dice: (dice.count, dice.extra))
    largest = max((each.dice for each in classes), key=lambda dice: (dice.sides, dice.adjustment))
    levels = ClassLevels(
        name=" mixed with ".join(each.levels.name.strip() or "a class" for each in classes),
        level=max(each.levels.level for each in classes),
        hp_rolls=classes[0].levels.hp_rolls,
    )
    return Class(levels, largest._replace(count=most.count, extra=most.extra))


def _counted_rolls(klass: Class, above: int) -> tuple[int, ...]:
    """If there are more faces than the levels past `above` need, they start at level 1."""
    levels, dice = klass
    if not above or len(levels.hp_rolls) <= dice.count * (levels.level - above):
        return levels.hp_rolls
    return levels.hp_rolls[max(0, dice.count + dice.extra) + dice.count * (above - 1) :]


def _class_hit_points(klass: Class, con: int, above: int = 0) -> Line:
    """What a class gives for its levels past `above`."""
    levels, dice = klass
    title = f"{levels.title} ({dice})" if str(dice) else levels.title
    if levels.level <= above:
        return remark(title, f"dual-class: no dice until it passes level {above}" if above else "")
    if levels.hit_points is not None:
        return line(
            f"{title}, as typed" + (f" for its levels above {above}" if above else ""),
            levels.hit_points,
        )
    if not dice.sides:
        return remark(title, "type its hit dice or its hit points on the Build page")
    faces = _counted_rolls(klass, above)
    rolls, total, count = iter(faces), 0, 0
    for level in range(above + 1, levels.level + 1):
        number = max(0, dice.count + dice.extra) if level == 1 else dice.count
        unrolled = dice.sides if level == 1 else unrolled_face(dice.sides)
        gained = sum(max(1, next(rolls, unrolled) + con) for _ in range(number))
        total += max(number, gained + dice.adjustment)
        count += number
    guessed = "a die not yet rolled is at its maximum at level 1, then half its sides + 1"
    source = f"{title}: {plural(count, 'die', 'dice')}"
    if len(faces) < len(levels.hp_rolls):
        source += f" of its levels above {above}"
    if con:
        source += f", Con {con:+d} on each"
    return line(source, total, reading=guessed if len(faces) < count else "")


def warnings(hero: Hero) -> Iterator[str]:
    classes = _classes(hero)
    plain = [each for each in classes if not each.dice.whole]
    if hero.choice("class_combination") == "mixed" and len(plain) > 1:
        classes = [_mixed(plain), *(each for each in classes if each.dice.whole)]
    worthless = [c.levels for c in plain if not c.dice.sides and c.levels.hit_points is None]
    if hero.choice("class_combination") == "multi" and 0 < len(worthless) < len(plain):
        yield f"{worthless[0].title} has no hit dice yet, and still divides your hit points."
    for levels, dice in classes:
        if dice.sides:
            yield from impossible_faces(levels, dice.sides)


class CollectiveAdvancement(Advancement):
    def rising_together(self, hero: Hero) -> list[str]:
        if hero.choice("class_combination") != "mixed":
            return []
        return [each.levels.name for each in _classes(hero) if not each.dice.whole]
