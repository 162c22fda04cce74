"""Scores, hit dice and training, less whatever the character's parts already give."""

from collections.abc import Iterator

from gambeson_rules.character.classes import ClassLevels
from gambeson_rules.character.effects import CHOSEN
from gambeson_rules.character.features import Feature
from gambeson_rules.engine.effect_index import Scope
from gambeson_rules.engine.hero import Hero
from gambeson_rules.importers.building import body
from gambeson_rules.importers.building.draft import Draft, bookkeeping
from gambeson_rules.importers.conventions import adds
from gambeson_rules.importers.stated import Fields, Stated
from gambeson_rules.text import key

_EXPERTISE = 2


def add_training(draft: Draft, stated: Stated) -> None:
    by_proficiency = draft.record.conventions.by_proficiency
    experts = iter([stat for stat, n in stated.ranks.items() if by_proficiency and n >= _EXPERTISE])
    reached = {id(each) for _, each in draft.so_far().reached_features()}

    def settled(each: Feature) -> Feature:
        if id(each) not in reached or not each.asks:
            return each
        if each.asks == "skill" and any(effect.target == CHOSEN for effect in each.effects):
            return each.updated(choice=each.choice or next(experts, ""))
        if by_proficiency and not each.choice and (option := _skill_option(draft, stated, each)):
            return each.updated(choice=option)
        return each if each.choice is not None else each.updated(choice="")

    draft.change_features(settled)
    if race := draft.fields.get("ancestry"):
        draft.fields["ancestry"] = race.updated(features=tuple(map(settled, race.features)))
    hero = draft.hero()
    ranks = _still_to_rank(hero, stated.ranks) if by_proficiency else stated.ranks
    draft.set_fields({"ranks": {stat: number for stat, number in ranks.items() if number}})
    if effects := list(_other_training(draft, hero, stated)):
        draft.features.append(bookkeeping("Other proficiencies", *effects))
    guards = {
        f"{each.guard.value}.{each.against}": each.amount for each in draft.record.protections
    }
    if lacking := {t: n for t, n in guards.items() if key(t) not in hero.rules}:
        draft.features.append(bookkeeping("Defenses", *(adds(t, n)[0] for t, n in lacking.items())))


def _skill_option(draft: Draft, stated: Stated, asking: Feature) -> str:
    """Of options such as those of Keen Senses, the one that gives a skill that the file has."""
    for each in asking.effects:
        degree = 1 if each.value == "proficiency" else _EXPERTISE
        is_had = each.type == "proficiency" and stated.ranks.get(each.target, 0) >= degree
        if each.option and is_had and _times_proficient(draft.hero(), each.target) < degree:
            return each.option
    return ""


def _times_proficient(hero: Hero, stat: str) -> int:
    lines = hero.stat(stat).lines()
    given = sum(each.counted for each in lines if each.type == "proficiency")
    return int(given // hero.value("proficiency"))


def _still_to_rank(hero: Hero, ranks: dict[str, int]) -> dict[str, int]:
    """A skill that a background gives is none of those that the class picks."""
    given = {stat: _times_proficient(hero, stat) for stat in ranks if stat in hero.rules}
    by_others = {
        stat
        for stat in given
        for each in hero.bonuses(stat)
        if each.type == "proficiency" and each.offered == hero.value("proficiency")
    }
    return {
        stat: ranks[stat] if times < ranks[stat] else int(stat not in by_others)
        for stat, times in given.items()
    }


def _other_training(draft: Draft, hero: Hero, stated: Stated) -> Iterator[Fields]:
    for ability in draft.record.proficient_saves:
        if not _times_proficient(hero, f"save.{ability}"):
            yield from adds(f"save.{ability}", "proficiency", "proficiency")
    for tag in dict.fromkeys(map(key, stated.trained)):
        if not hero.amount("proficient", Scope((tag,), frozenset())):
            yield from adds("proficient", 1, only_for=tag)


def fit_scores(draft: Draft, stated: Stated) -> None:
    """The catalog's copy of a feat may raise a score that the file has raised already."""
    if stated.scores_are_totals:
        body.fit_scores(draft)
        body.fit_speed(draft, draft.hero())
        return
    scores, hero = draft.fields["abilities"], draft.hero()
    copies = {
        each.title
        for path, each in hero.character.reached_features()
        if path[0] != "items" and (each.source or each.id) and not each.is_switched
    }
    for name, score in scores.items():
        lines = (each for each in hero.bonuses(name) if each.source in copies)
        scores[name] = score - int(sum(each.counted for each in lines))


def fit_hit_dice(draft: Draft, stated: Stated) -> None:
    """Spreads the total evenly over the dice. What no dice could show is typed beside them."""
    if not all(map(_sides, draft.classes)):
        return
    if stated.rolled is None:
        if draft.record.conventions.by_proficiency:
            draft.classes = [_with_fixed_dice(e, at) for at, e in enumerate(draft.classes)]
        return
    dice = [_sides(each) for each in draft.classes for _ in range(each.level)]
    left, room, faces = stated.rolled - sum(dice[:1]), sum(dice[1:]), []
    for sides in dice[1:]:
        faces.append(max(1, min(sides, round(left * sides / room))))
        left, room = left - faces[-1], room - sides
    for place, levels in enumerate(draft.classes):
        count = levels.level - (place == 0)
        draft.classes[place], faces = levels.updated(hp_rolls=tuple(faces[:count])), faces[count:]
    hit_points = stated.fields.setdefault("hit_points", {})
    hit_points["base"] = hit_points.get("base", 0) + left


def _with_fixed_dice(levels: ClassLevels, place: int) -> ClassLevels:
    """Dice that the file does not give are settled, so that Build does not ask for them."""
    missing = levels.level - (place == 0) - len(levels.hp_rolls)
    return levels.updated(hp_rolls=(*levels.hp_rolls, *[_sides(levels) // 2 + 1] * missing))


def _sides(levels: ClassLevels) -> int:
    sides = levels.hit_dice.removeprefix("d")
    return int(sides) if sides.isdecimal() and len(sides) < 4 else 0
