"""Ability increases, and in 5e the feats that are taken in their place.

Typed scores already hold those of past levels, so they are owed only what a level-up has given.
What the player leaves open there stays on the sheet as an increase with no ability.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from gambeson_rules.advancement.budgets import POINTS_A_FEAT, Budget, is_feat
from gambeson_rules.building.choices.allowances import Held, held_features, to_add, to_take_back
from gambeson_rules.building.choices.choice import Building, Choice, Option
from gambeson_rules.building.levelling import increase_added
from gambeson_rules.building.wanted import Wanted
from gambeson_rules.catalog.search import Found
from gambeson_rules.catalog.sections import Section
from gambeson_rules.character.character import Character
from gambeson_rules.character.editing import Change, applied, edited
from gambeson_rules.character.features import Category, Feature

_STAT = "ability_increases"


def choices(building: Building) -> Iterator[Choice]:
    character = building.character
    if _STAT not in building.game.rules or not any(e.name.strip() for e in character.classes):
        return
    if character.has_typed_scores and not building.before:
        yield from _left_open(building)
        return
    budget = _budget(building)
    if not (budget and (budget.stat.value or budget.used)):
        return
    if not character.has_typed_scores:
        yield _choice(building, budget.left, lambda _: True)
    elif (left := _owed_for_the_level(building)) is not None:
        yield _choice(building, left, lambda each: each.level == building.level)


def with_the_rest_left_open(building: Building) -> Character:
    """The character as a level-up ends. Scores that are not typed keep count by themselves."""
    character, level = building.character, building.level
    kept = [each for each in character.features if not (_is_open(each) and each.level == level)]
    character = edited(character, ("features",), kept)
    left = (_owed_for_the_level(building) or 0) if character.has_typed_scores else 0
    return applied(character, increase_added(character, level, left)) if left > 0 else character


def _budget(building: Building) -> Budget | None:
    return building.budgets.get(_STAT)


def _owed_for_the_level(building: Building) -> int | None:
    """None if the level gives none."""
    before = building.before
    if not (before and _STAT in building.game.rules):
        return None
    if building.sheet.stats[_STAT].value <= before.stats[_STAT].value:
        return None
    now, earlier = _budget(building), _budget(building._replace(sheet=before))
    return now.left - earlier.left if now and earlier else None


def _is_open(feature: Feature) -> bool:
    return feature.category == Category.INCREASE and not feature.choice


def _buys_feats(building: Building) -> bool:
    return "feats" not in building.game.rules


def _choice(building: Building, left: int, counts: Callable[[Feature], bool]) -> Choice:
    held = [each for each in _increases(building) if counts(each[1])]
    feats = held_features(building, lambda e: is_feat(e) and not e.picked_for and counts(e))
    feats = feats if _buys_feats(building) else []

    def options() -> Iterator[Option]:
        level = building.level or building.character.level
        yield from _abilities(building, partial(increase_added, building.character, level, 1))
        yield from to_take_back(building, held)
        yield from _feats(building, feats)

    choice = _row(building, [*held, *feats], left, options)
    return choice._replace(wanted=Wanted if _buys_feats(building) else None)


def _left_open(building: Building) -> Iterator[Choice]:
    """A feat takes the place of two."""
    waiting, held = held_features(building, _is_open), _increases(building)

    def answered(ability: str) -> Change:
        return Change("Choose an ability increase", {(*waiting[0][0], "choice"): ability})

    def in_their_place(adding: Callable[[], Change]) -> Change:
        change, gone = adding(), [path for path, _ in waiting[:POINTS_A_FEAT]]
        features = enumerate(applied(building.character, change).features)
        kept = [each for place, each in features if ("features", place) not in gone]
        return change.plus({("features",): kept})

    def options() -> Iterator[Option]:
        yield from _abilities(building, answered) if waiting else ()
        for path, each in held:
            reopened = partial(Change, f"Take back {each.title}", {(*path, "choice"): ""})
            yield Option(each.title, reopened, each, is_taken=True)
        if len(waiting) >= POINTS_A_FEAT:
            had = held_features(building, is_feat)
            for feat in _feats(building._replace(level=waiting[0][1].level), had):
                if not feat.is_taken:
                    yield feat._replace(change=partial(in_their_place, feat.change))

    if waiting or held:
        yield _row(building, held, len(waiting), options)


def _increases(building: Building) -> Held:
    return held_features(building, lambda each: each.category == Category.INCREASE and each.choice)


def _abilities(building: Building, raised: Callable[[str], Change]) -> Iterator[Option]:
    for code, name in building.game.abilities.items():
        now = building.sheet.stats[code].text
        yield Option(f"{name} +1", partial(raised, code), about=f"It is now {now}.")


def _feats(building: Building, held: Held) -> Iterator[Option]:
    if _buys_feats(building):
        yield from to_add(building, held, map(Found.of, building.catalog.listings(Section.FEATS)))


def _row(
    building: Building, held: Held, left: int, options: Callable[[], Iterable[Option]]
) -> Choice:
    made = (e.title if is_feat(e) else f"{str(e.choice).capitalize()} +1" for _, e in held)
    about = "Raise an ability by 1 for each, or take a feat for two." * _buys_feats(building)
    allowed = building.sheet.stats[_STAT].value
    return Choice(_STAT, "Ability increases", ", ".join(made), left, options, allowed, True, about)
