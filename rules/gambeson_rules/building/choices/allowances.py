"""What levels give to hand out: skills, feats, powers, spells, increases and hit dice."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from gambeson_rules.advancement.budgets import Budget, counted_in, is_feat
from gambeson_rules.building import levelling
from gambeson_rules.building.choices.choice import Building, Choice, Option
from gambeson_rules.building.wanted import Kind, Wanted
from gambeson_rules.catalog.adding import adding, class_spells
from gambeson_rules.catalog.listing import Listing
from gambeson_rules.catalog.search import Found
from gambeson_rules.catalog.sections import Section
from gambeson_rules.character.classes import ClassLevels
from gambeson_rules.character.editing import Change
from gambeson_rules.character.features import REPEATABLE, Feature
from gambeson_rules.dice.expression import Dice
from gambeson_rules.dice.roller import roll
from gambeson_rules.engine.spells import cantrip_word
from gambeson_rules.engine.stat import Stat
from gambeson_rules.errors import Path
from gambeson_rules.inventory.entry_lists import removed
from gambeson_rules.magic.spellbook import highest_slot
from gambeson_rules.text import key, plural, without_shared_prefix

FAVORED_BONUS = ("choices", "favored_bonus")
Held = list[tuple[Path, Feature]]


def choices(building: Building) -> Iterator[Choice]:
    """With no class yet, there is nothing to hand out."""
    if not any(each.name.strip() for each in building.character.classes):
        return
    budgets = building.budgets
    for name, make in _BY_STAT.items():
        if (budget := budgets.get(name)) and (budget.stat.value or budget.used):
            yield from make(building, budget)
    for budget in budgets.values():
        if budget.stat.family == "picks" and (budget.stat.value or budget.used):
            yield powers(building, budget)
        elif budget.stat.family == "known":
            yield _spells(building, budget)
    for levels in building.sheet.hero.classes:
        yield from _spellbook(building, levels) if levels.keeps_a_book else ()
    if not building.level:
        yield from _hit_dice(building)


def _counted(
    budget: Budget,
    title: str,
    made: Iterable[str],
    options: Callable[[], Iterable[Option]],
    wanted: Callable[[], Wanted] | None = None,
) -> Choice:
    stat, listed = budget.stat, ", ".join(made)
    return Choice(stat.name, title, listed, budget.left, options, stat.value, True, wanted=wanted)


def held_features(building: Building, wanted: Callable[[Feature], object]) -> Held:
    features = building.sheet.hero.effects.features
    return [(path, each) for path, each in features if path[0] == "features" and wanted(each)]


def to_take_back(building: Building, held: Held) -> Iterator[Option]:
    for path, each in held:
        yield Option(each.title, partial(removed, building.character, path), each, is_taken=True)


def to_add(
    building: Building,
    held: Held,
    offered: Iterable[Found],
    lacking: Callable[[Listing], list[str]] | None = None,
) -> Iterator[Option]:
    """What asks for a choice can be taken again with another answer, as can what is repeatable."""

    def added(found: Found) -> Change:
        at_level = found._replace(extras=found.extras | {"level": building.level})
        return adding(at_level, building.character, building.new_id())

    yield from to_take_back(building, held)
    names = {each.name for _, each in held if not (each.asks or REPEATABLE in each.tags)}
    for found in (each for each in offered if each.name not in names):
        lacks = partial(lacking or building.lacking, found.listing)
        yield Option(found.name, partial(added, found), [found], lacks=lacks)


def _from_a_list(
    building: Building,
    budget: Budget,
    title: str,
    held: Held,
    offered: Callable[[], Iterable[Found]],
    wanted: Callable[[], Wanted] = Wanted,
) -> Choice:
    titles = without_shared_prefix(each.title for _, each in held)
    return _counted(budget, title, titles, lambda: to_add(building, held, offered()), wanted)


def _feats(building: Building, budget: Budget) -> Iterator[Choice]:
    def offered() -> Iterable[Found]:
        return map(Found.of, building.catalog.listings(Section.FEATS))

    yield _from_a_list(building, budget, "Feats", held_features(building, is_feat), offered)


def powers(building: Building, budget: Budget) -> Choice:
    pool = key(budget.stat.member)
    held = held_features(
        building, lambda e: pool in counted_in(building.sheet, e) and not e.picked_for
    )
    own = partial(Wanted, Kind.POWER, pool=pool)
    return _from_a_list(
        building, budget, budget.stat.label, held, lambda: map(Found.of, building.pool(pool)), own
    )


def _learnable(
    building: Building, counts: Callable[[str, int], bool], least_highest: int = 0
) -> list[Found]:
    """Lists spells up to the highest slot's level. `counts` is given a class and a level."""
    highest = max(highest_slot(building.sheet), least_highest)
    spells = class_spells(building.character, building.catalog)
    own = (each for each in spells if counts(each.caster, each.level) and each.level <= highest)
    return [each.found() for each in sorted(own, key=lambda each: -each.level)]


def _spells(building: Building, budget: Budget) -> Choice:
    """A limit that names no level is on all spells but cantrips."""
    _, owner, level = budget.stat.room

    def counts(caster: str, at: int) -> bool:
        return key(caster) == key(owner) and (at > 0 if level is None else at == level)

    def offered() -> list[Found]:
        """Leaves out what the class already gives, which would waste a pick."""
        features = building.sheet.hero.effects.features
        given = {
            each.name
            for path, each in features
            if path[0] == "classes" and each.is_spell and not each.payer
            if key(each.casting.cast_as) == key(owner)
        }
        return [e for e in _learnable(building, counts, level or 0) if e.name not in given]

    held = held_features(
        building, lambda e: e.is_spell and counts(e.casting.cast_as, e.casting.spell_level or 0)
    )
    least = f"{cantrip_word(building.sheet.hero, owner)}s"
    what = {None: "spells", 0: least}.get(level, f"spells of level {level}")
    own = partial(Wanted, Kind.SPELL, caster=owner, spell_level=level)
    return _from_a_list(building, budget, f"{owner} {what}", held, offered, own)


def _spellbook(building: Building, levels: ClassLevels) -> Iterator[Choice]:
    """More can always be copied in, so there are never too many."""
    listing = building.catalog.find(levels.published_name, Section.CLASSES)
    if not (book := listing and listing.details.start and listing.details.start.spellbook):
        return
    bonus = max(0, (_first_score(building, levels.prime or "") - 10) // 2) * book.adds_ability
    free = book.first + bonus + book.each_level * (levels.level - 1)
    held = _in_the_book(building, levels)
    left = max(0, free - _beyond_cantrips(held))
    if before := building.before:  # spells that were copied in do not use up a new level's
        had = sum(e.level for e in before.character.classes if e.name == levels.name)
        earlier = _beyond_cantrips(_in_the_book(building._replace(sheet=before), levels))
        left = max(left, book.each_level * (levels.level - had) + earlier - _beyond_cantrips(held))

    def options() -> Iterator[Option]:
        offered = _learnable(building, lambda caster, _: caster == levels.name)
        return to_add(building, held, offered)

    made = ", ".join(each.title for _, each in held)
    own = partial(Wanted, Kind.SPELL, caster=levels.name)
    title = "Formula book" if levels.extracts else "Spellbook"
    yield Choice(("book", levels.name), title, made, left, options, free, True, wanted=own)


def _in_the_book(building: Building, levels: ClassLevels) -> Held:
    name = key(levels.name)
    return held_features(building, lambda e: e.is_spell and key(e.casting.cast_as) == name)


def _beyond_cantrips(spells: Held) -> int:
    return sum(bool(each.casting.spell_level) for _, each in spells)


def _first_score(building: Building, ability: str) -> int:
    """The score includes the race's bonus, and no item's or spell's."""
    traits = (each for each in building.character.ancestry.features if each.active)
    effects = (e for each in traits for e in each.chosen_effects if e and e.target == ability)
    racial = sum(each.value for each in effects if isinstance(each.value, int))
    return building.character.abilities.get(ability, 10) + racial


def _skills(building: Building, budget: Budget) -> Iterator[Choice]:
    ranks, has_degrees = building.character.ranks, building.game.training.degrees
    skills = building.sheet.group("skill")
    made = (e.label + ("" if has_degrees else f" {n}") for e in skills if (n := ranks.get(e.name)))
    yield _counted(budget, "Skills", made, lambda: (skill(building, budget, e) for e in skills))


def skill(building: Building, budget: Budget, stat: Stat) -> Option:
    """It takes as many ranks as the rules allow and the points pay for."""
    hero, advancement = building.sheet.hero, building.game.advancement
    now, cost = building.character.ranks.get(stat.name, 0), advancement.rank_cost(hero, stat.name)
    ranks = min(advancement.most_ranks(hero) // cost, now + max(1, budget.left // cost))
    is_full = now > 0 and (ranks <= now or budget.left < cost)
    is_of_class = hero.is_class_skill(stat.name) or not hero.has_class_skills

    def lacks() -> list[str]:
        if advancement.is_trained_already(hero, stat.name):
            return ["a skill that you are not trained in already"]
        return (
            [] if is_of_class or now or _may_pick_any_skill(building) else ["it as a class skill"]
        )

    about = f"It is now {stat.text}."
    if not (building.game.training.degrees or is_full):
        about += f" This takes it to {plural(ranks, 'rank')}; type any other number under Skills."
    edits: dict[Path, int | None] = {("ranks", stat.name): None if is_full else ranks}
    change = partial(Change, f"Change {stat.label}", edits)
    return Option(stat.label, change, (), about, lacks, is_full)


def _may_pick_any_skill(building: Building) -> bool:
    """Where skills are picked, those that a race or a feature adds need not be the class's."""
    hero, ranks = building.sheet.hero, building.character.ranks
    picked = (each.name for each in building.sheet.group("skill") if ranks.get(each.name))
    others = sum(not hero.is_class_skill(name) for name in picked)
    return bool(building.game.training.degrees) and others < hero.amount("skill_points")


def _favored_bonus(building: Building, budget: Budget) -> Iterator[Choice]:
    fields = building.game.advancement.level_choices
    bonuses = next(e for e in fields if e.path == FAVORED_BONUS).choices_for(building.character)
    usual = building.character.choices.get(FAVORED_BONUS[1], "")
    about = "Each level in your favored class gives this, unless you pick another for that level."
    options = [
        Option(label, partial(Change, f"Choose {label}", {FAVORED_BONUS: value}), about=about)
        for value, label in bonuses.items()
        if value
    ]
    made = bonuses.get(usual, "") if budget.used else ""
    yield Choice(FAVORED_BONUS, "Favored class", made, int(budget.left > 0), options.copy)


def _hit_dice(building: Building) -> Iterator[Choice]:
    game, character = building.game, building.character
    unrolled = levelling.unrolled_dice(game, character)
    faces = [face for each in character.classes for face in each.hp_rolls]
    if not any(map(game.advancement.hit_die, character.classes)) or not (unrolled or faces):
        return

    def rolled() -> Change:
        dice = {
            at: [roll(Dice(1, n), building.dice).total for n in unrolled[at]] for at in unrolled
        }
        shown = ", ".join(str(face) for each in dice.values() for face in each)
        return levelling.faces_added(character, dice)._replace(note=f"Rolled {shown}")

    def options() -> Iterator[Option]:
        usual = partial(levelling.usual_faces_taken, character, unrolled)
        if unrolled:
            yield Option("Take the average", usual, about="Each counts as half its sides, plus 1.")
            yield Option("Roll", rolled, about="Type your own dice under Each level.")
        edits: dict[Path, object] = {
            ("classes", at, "hp_rolls"): () for at in range(len(character.classes))
        }
        if faces:
            again = partial(Change, "Clear the hit dice", edits)
            yield Option("Start again", again, about="Clears the dice of every level.")

    yield Choice("hit_dice", "Hit dice", ", ".join(map(str, faces)), int(bool(unrolled)), options)


_BY_STAT = {
    "favored_bonuses": _favored_bonus,
    "skill_points": _skills,
    "feats": _feats,
}
