"""Race, class, scores and background."""

from collections.abc import Iterator
from functools import partial

from gambeson_rules.advancement.budgets import SCORE_METHOD
from gambeson_rules.building import scores
from gambeson_rules.building.choices import gear
from gambeson_rules.building.choices.choice import Building, Choice, Option
from gambeson_rules.building.wanted import Kind, Wanted
from gambeson_rules.catalog.adding import adding
from gambeson_rules.catalog.listing import Listing
from gambeson_rules.catalog.search import Found
from gambeson_rules.catalog.sections import Section
from gambeson_rules.character.editing import Change, applied, edited
from gambeson_rules.character.features import Category, Feature
from gambeson_rules.errors import Path

_LONGEST_NAME = 60


def choices(building: Building) -> Iterator[Choice]:
    character, forms = building.character, building.game.forms
    if character.bond:
        return
    listed = {field.catalog for field in (*forms.identity, *forms.classes)}
    if Section.RACES in listed:
        race = character.race.strip()
        yield Choice(
            "race",
            forms.race_word,
            race,
            int(not race),
            partial(_races, building),
            wanted=partial(Wanted, Kind.RACE),
        )
    if Section.CLASSES in listed:
        named = ", ".join(each.title for each in character.classes if each.name.strip())
        yield Choice(
            "class",
            "Class",
            named,
            int(not named),
            partial(_classes, building),
            wanted=partial(Wanted, Kind.CLASS, offer=("classes", 0)),
        )
    if forms.rolls_scores:
        yield _scores(building)
    if building.catalog.section(Section.BACKGROUNDS):
        yield background(building)


def _races(building: Building) -> Iterator[Option]:
    character = building.character
    for found in map(Found.of, building.catalog.listings(Section.RACES)):
        change = partial(adding, found, character, "")
        yield Option(found.name, change, [found], is_taken=found.name == character.ancestry.name)


def _classes(building: Building) -> Iterator[Option]:
    """These options are for the first level. Later classes are taken by levelling up."""
    classes, first = building.character.classes, building.first_class
    for each in building.catalog.listings(Section.CLASSES):
        named: dict[Path, object] = {("classes", 0, "name"): each.name}
        change = partial(Change, f"Become {each.name}", named)
        change = change if classes else partial(adding, Found.of(each), building.character, "")
        lacks = [] if each.details.start or each.own else ["a class meant for a first level"]
        lacks = ["levels in another class first"] if each.is_prestige else lacks
        yield Option(each.name, change, [Found.of(each)], lacks=lacks.copy, is_taken=each is first)


def _scores(building: Building) -> Choice:
    game, character = building.game, building.character
    method = SCORE_METHOD.read(character.choices.get("scores"))
    buying = game.advancement.point_buy if method == "points" else None
    made = " · ".join(f"{a.capitalize()} {building.sheet.stats[a].text}" for a in game.abilities)
    is_open = not character.abilities or bool(buying and buying.left(building.sheet.hero) > 0)
    options = partial(_ways_to_scores, building)
    return Choice("scores", "Scores", made if character.abilities else "", int(is_open), options)


def _ways_to_scores(building: Building) -> Iterator[Option]:
    order = "The best go where your class wants them, and you can move them under Abilities."
    if point_buy := building.game.advancement.point_buy:
        usual = ", ".join(map(str, scores.STANDARD_ARRAY))
        change = partial(scores.standard_array, building.game, building.start)
        yield Option("Standard array", change, about=f"Your scores are {usual}. {order}")

    def rolled() -> Change:
        change, rolls = scores.rolled(building.game, building.start, building.dice)
        return change._replace(note=f"Rolled {', '.join(str(each.total) for each in rolls)}")

    yield Option("Roll", rolled, about=f"Each score is the best three of 4d6. {order}")
    if point_buy:
        about = (
            f"You have {building.sheet.hero.choice('points')} points. They start out spent on the "
            "standard array; change any score under Abilities to see what is left."
        )
        change = partial(scores.standard_array, building.game, building.start, "points")
        yield Option("Point buy", change, about=about)


def background(building: Building) -> Choice:
    character = building.character
    held = [each.title for each in character.features if each.category == Category.BACKGROUND]
    story = character.background.strip()
    is_a_name = len(story) <= _LONGEST_NAME and "\n" not in story
    made = ", ".join(held) or (story if is_a_name else "Told in the Journal")

    def options() -> Iterator[Option]:
        for each in building.catalog.listings(Section.BACKGROUNDS):
            change = partial(_background_taken, building, each)
            yield Option(each.name, change, [Found.of(each)], is_taken=each.name in held)
        about = "Pick its skills yourself, and tell of it in the Journal."
        yield Option("One of my own", partial(_background_taken, building, None), about=about)

    return Choice(
        "background",
        "Background",
        made,
        int(not made),
        options,
        wanted=partial(Wanted, Kind.BACKGROUND),
    )


def _background_taken(building: Building, listing: Listing | None) -> Change:
    """What the player wrote on the old one stays."""
    character = building.character
    kept = [
        each.only_notes() if each.category == Category.BACKGROUND else each
        for each in character.features
        if each.category != Category.BACKGROUND or each.notes
    ]
    if not listing:
        own = Feature(id=building.new_id(), name="Own background", category=Category.BACKGROUND)
        kept.append(own)
    character = edited(character, ("features",), kept)
    if listing:
        character = applied(character, adding(Found.of(listing), character, building.new_id()))
    if character.starting_gear:
        character = gear.with_what_always_comes(building, character)
    return Change("Choose a background", {(): character})
