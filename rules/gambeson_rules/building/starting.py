"""Suggest the rest: a first character for a newcomer, from what its class's entry suggests."""

from collections.abc import Callable, Iterable, Iterator

from gambeson_rules.building import scores
from gambeson_rules.building.choices import (
    Building,
    Choice,
    allowances,
    features,
    gear,
    lent_lists,
    origins,
)
from gambeson_rules.building.levelling import increase_added
from gambeson_rules.catalog.adding import adding
from gambeson_rules.catalog.filling import filled_in
from gambeson_rules.catalog.listing import Listing
from gambeson_rules.catalog.search import Found
from gambeson_rules.catalog.sections import Section
from gambeson_rules.character.editing import Change, applied
from gambeson_rules.magic import preparing
from gambeson_rules.text import key

Now = Callable[[], Building]
"""The character as it is after the suggestions so far."""


def suggested(building: Building) -> Change:
    """Suggests an answer to every choice that is still open."""
    game, catalog = building.game, building.catalog

    def now() -> Building:
        return building

    steps = (_origins, _class_choices, _gear, _levels, _skills, _feats, _class_choices, _spells)
    for step in (*steps, _lent_spells):
        for change in step(now):
            before = building.character
            after = filled_in(applied(before, change), catalog, before, game.abilities)
            building = building._replace(sheet=game.compute(after))
    return Change("Suggest the rest", {(): building.character})


def _best(choice: Choice, liked: Iterable[str] = ()) -> Iterator[Change]:
    """The first that is liked, or else the first that the character qualifies for."""
    places = {key(name): place for place, name in reversed(list(enumerate(liked)))}
    options = choice.options() if choice.is_open and not choice.field else ()
    options = sorted(options, key=lambda each: places.get(key(each.label), len(places)))
    held = {each.label.partition(" (")[0] for each in options if each.is_taken}
    for each in sorted(options, key=lambda each: each.label in held):  # a second of one comes last
        if not (each.is_taken or each.lacks()):
            yield each.change()
            return


def _origins(now: Now) -> Iterator[Change]:
    if not now().character.abilities:
        yield scores.standard_array(now().game, now().start)
    if now().catalog.section(Section.BACKGROUNDS):
        yield from _best(origins.background(now()), now().start.picks)


def _class_choices(now: Now) -> Iterator[Change]:
    """A pick may bring choices of its own. Weapons wait until there is gear to choose from."""
    start, tried = now().start, set()
    while waiting := [
        (path, each)
        for path, each in features.asking(now())
        if path not in tried and (each.asks != "weapon" or now().character.items)
    ]:
        path, feature = waiting[0]
        tried.add(path)
        choice = features.choice_of(now(), path, feature)
        if choice.is_open and feature.name in start.answers:
            yield Change("", {(*path, "choice"): start.answers[feature.name]})
            continue
        raised = {e.target for each in now().character.ancestry.features for e in each.effects}
        abilities = (now().game.abilities[each] for each in start.abilities if each not in raised)
        yield from _best(choice, (*start.picks, *abilities, *start.skills))


def _gear(now: Now) -> Iterator[Change]:
    for place in range(len(list(gear.choices(now())))):
        yield from _best(list(gear.choices(now()))[place])


def _left(building: Building, stat: str) -> int:
    return budget.left if (budget := building.budgets.get(stat)) else 0


def _levels(now: Now) -> Iterator[Change]:
    character = now().character
    if _left(now(), "favored_bonuses") and "favored_bonus" not in character.choices:
        yield Change("", {allowances.FAVORED_BONUS: "hit_point"})
    count = 0 if character.has_typed_scores else _left(now(), "ability_increases")
    for ability, points in zip(now().start.abilities, _spread(count), strict=False):
        yield increase_added(now().character, character.level, points, ability)


def _spread(points: int) -> list[int]:
    """Gives four points to an ability, which keeps the best score within any game's limit."""
    return [min(4, points - spent) for spent in range(0, points, 4)]


def _skills(now: Now) -> Iterator[Change]:
    for name in (n if "." in n else f"skill.{n}" for n in now().start.skills):
        hero, advancement = now().sheet.hero, now().game.advancement
        is_trained = name in hero.character.ranks or advancement.is_trained_already(hero, name)
        if (left := _left(now(), "skill_points")) > 0 and not is_trained:
            yield Change("", {("ranks", name): min(left, advancement.most_ranks(hero))})


def _on_offer(building: Building, names: Iterable[str], section: Section) -> Iterator[Listing]:
    found = filter(None, (building.catalog.find(name, section) for name in names))
    return filter(building.catalog.allows, found)


def _feats(now: Now) -> Iterator[Change]:
    for feat in _on_offer(now(), now().start.feats, Section.FEATS):
        is_held = any(each.name == feat.name for _, each in now().sheet.hero.effects.features)
        if _left(now(), "feats") > 0 and not is_held and not now().lacking(feat):
            yield adding(Found.of(feat), now().character, now().new_id())
    for name, budget in now().budgets.items():
        for _ in range(budget.left if budget.stat.family == "picks" else 0):
            yield from _best(allowances.powers(now(), now().budgets[name]), now().start.picks)


def _lent_spells(now: Now) -> Iterator[Change]:
    for place, choice in enumerate(list(lent_lists.choices(now()))):
        for _ in range(choice.left):
            yield from _best(list(lent_lists.choices(now()))[place])


def _spells(now: Now) -> Iterator[Change]:
    if not any(each.is_spell and not each.picked_for for each in now().character.features):
        for spell in _on_offer(now(), now().start.spells, Section.SPELLS):
            yield adding(Found.of(spell), now().character, now().new_id())
    for _, known in now().sheet.hero.effects.features if not now().character.prepared else ():
        room = preparing.shelves_for(now().sheet, known)[:1] if known.is_spell else []
        if room and not (change := preparing.prepare(now().sheet, known, (), room[0])).warning:
            yield change
