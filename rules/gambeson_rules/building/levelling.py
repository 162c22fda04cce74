"""A character level by level: taking the next one, and changing any that is past."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from gambeson_rules.advancement.class_totals import one_die, starts_at_maximum, takes_averages
from gambeson_rules.advancement.hit_dice import unrolled_face
from gambeson_rules.catalog.catalog import Catalog
from gambeson_rules.catalog.sections import Section
from gambeson_rules.character.character import Character
from gambeson_rules.character.classes import ClassLevels, LevelTaken
from gambeson_rules.character.editing import Change, applied, edited
from gambeson_rules.character.effects import CHOSEN
from gambeson_rules.character.features import Category, Feature
from gambeson_rules.character.level_order import MOST_LEVELS, Taken, history
from gambeson_rules.character.model import Model
from gambeson_rules.character.values import MaybeCount
from gambeson_rules.engine.fields import Field
from gambeson_rules.engine.hero import Hero
from gambeson_rules.errors import Path, RulesError
from gambeson_rules.game import Game
from gambeson_rules.text import key


def _records(character: Character) -> list[LevelTaken]:
    classes = character.classes
    return [LevelTaken(of=classes[e.place].name, favored=e.favored) for e in history(character)]


def _is_worth_keeping(levels: ClassLevels) -> bool:
    """A class with no levels left is kept only if the catalog could not give it again."""
    chosen = levels.subclasses or any(each.choice for each in levels.features)
    is_published = levels.is_unedited and levels.source and not levels.source.library
    return bool(chosen or (levels.name.strip() and not is_published))


def _regrouped(character: Character, records: Sequence[LevelTaken]) -> dict[Path, Any]:
    """The classes that these levels add up to, the first level's first."""
    own = {key(each.name): each for each in character.classes}
    if len(own) < len(character.classes) or character.level > MOST_LEVELS:
        raise RulesError("give each class a name of its own first, and at most 1,000 levels in all")
    names = [key(each.of) for each in records]
    spelled = {key(each.of): each.of for each in records}
    classes = [
        dict(own.get(name) or ClassLevels(name=of)) | {"level": names.count(name)}
        for name, of in spelled.items()
    ]
    classes += [
        dict(each) | {"level": 0}
        for each in character.classes
        if key(each.name) not in names and _is_worth_keeping(each)
    ]
    return {("classes",): classes, ("levels",): records}


def level_added(game: Game, hero: Hero) -> Change:
    """Adds a level in the class of the last one, or in all classes that rise together."""
    character = hero.character
    if character.bond and character.bond.extra_dice:
        raise RulesError("a companion's Hit Dice come from its master's level")
    records, first = _records(character), next((each.name for each in character.classes), "")
    names = game.advancement.rising_together(hero) or [records[-1].of if records else first]
    edits = _regrouped(character, [*records, *(LevelTaken(of=name) for name in names)])
    level = game.level_of(applied(character, Change("", edits)).classes)
    return Change(f"Level up to {level}" if level > hero.level else "Level up", edits)


def level_removed(game: Game, hero: Hero) -> Change:
    """Removes the last level. What was taken at it waits until the level is taken again."""
    character = hero.character
    records, together = _records(character), game.advancement.rising_together(hero)
    names = together if records and records[-1].of in together else [e.of for e in records[-1:]]
    for name in names:
        del records[max(at for at, each in enumerate(records) if each.of == name)]
    if not records:
        raise RulesError("a character keeps its first level")
    last = history(character)[-1]
    rolls = character.classes[last.place].hp_rolls[: max(0, _roll_place(character, last))]
    character = edited(character, ("classes", last.place, "hp_rolls"), rolls)
    return Change(f"Give up level {min(last.number, hero.level)}", _regrouped(character, records))


def _level_changed(character: Character, taken: Taken, **fields: str) -> Change:
    records = _records(character)
    records[taken.number - 1] = records[taken.number - 1].model_copy(update=fields)
    return Change(f"Change level {taken.number}", _regrouped(character, records))


def _class_changed(game: Game, character: Character, taken: Taken, name: str) -> Change:
    """The old class loses this level's die, and the new class's later dice move up."""
    rolls, place = character.classes[taken.place].hp_rolls, _roll_place(character, taken)
    kept = rolls[:place] + rolls[place + 1 :] if place >= 0 else rolls
    character = edited(character, ("classes", taken.place, "hp_rolls"), kept)
    change = _level_changed(character, taken, of=name, favored="")
    character = applied(character, change)
    taken = history(character)[taken.number - 1]
    rolls, place = character.classes[taken.place].hp_rolls, _roll_place(character, taken)
    if 0 <= place < len(rolls) and (sides := die_of(game, character, taken)):
        moved = (*rolls[:place], unrolled_face(sides), *rolls[place:])
        return change.plus({("classes", taken.place, "hp_rolls"): moved})
    return change


def _roll_place(character: Character, taken: Taken) -> int:
    """Gives the level's index in its class's rolls, or -1 for a first die, which is unrolled."""
    return taken.class_level - 1 - starts_at_maximum(character, taken.place)


def die_of(game: Game, character: Character, taken: Taken) -> int:
    """The sides of the die that this level rolls; 0 if it rolls none."""
    die = game.advancement.hit_die(character.classes[taken.place].altered).strip()
    return one_die(die, taken.place)[1] if die and _roll_place(character, taken) >= 0 else 0


def unrolled_dice(game: Game, character: Character) -> dict[int, list[int]]:
    """By a class's place, the sides of each die that is still to be rolled."""
    found: dict[int, list[int]] = {}
    for taken in () if takes_averages(character) else history(character):
        is_unrolled = _roll_place(character, taken) >= len(character.classes[taken.place].hp_rolls)
        if is_unrolled and (sides := die_of(game, character, taken)):
            found.setdefault(taken.place, []).append(sides)
    return found


def faces_added(character: Character, faces: Mapping[int, Sequence[int]]) -> Change:
    edits: dict[Path, Any] = {
        ("classes", place, "hp_rolls"): (*character.classes[place].hp_rolls, *new)
        for place, new in faces.items()
    }
    return Change("Set the hit dice", edits)


def usual_faces_taken(character: Character, dice: Mapping[int, Sequence[int]]) -> Change:
    return faces_added(character, {at: [*map(unrolled_face, dice[at])] for at in dice})


def _face_changed(character: Character, taken: Taken, sides: int, face: int | None) -> Change:
    """Dice before it that were never rolled are written down as what they counted for."""
    if face is not None and not 1 <= face <= sides:
        raise RulesError(f"a d{sides} shows 1 to {sides}")
    rolls, place = [*character.classes[taken.place].hp_rolls], _roll_place(character, taken)
    usual = unrolled_face(sides)
    if face is None and place >= len(rolls) - 1:
        rolls = rolls[:place]
    else:
        rolls += [usual] * (place + 1 - len(rolls))
        rolls[place] = face or usual
    name = f"Change the hit die of level {taken.number}"
    return Change(name, {("classes", taken.place, "hp_rolls"): rolls})


class LevelChoices(Model):
    """One level, as its form shows it."""

    in_class: str = ""
    face: MaybeCount = None
    favored: str = ""

    @staticmethod
    def of(character: Character, taken: Taken) -> "LevelChoices":
        levels, place = character.classes[taken.place], _roll_place(character, taken)
        face = levels.hp_rolls[place] if 0 <= place < len(levels.hp_rolls) else None
        return LevelChoices(in_class=levels.name, face=face, favored=taken.favored)

    def change(self, game: Game, character: Character, taken: Taken, field: object) -> Change:
        """What it takes for the character to have this `field`."""
        if field == "face":
            return _face_changed(character, taken, die_of(game, character, taken), self.face)
        if field == "favored":
            return _level_changed(character, taken, favored=self.favored)
        same = self.in_class == character.classes[taken.place].name
        return Change("", {}) if same else _class_changed(game, character, taken, self.in_class)


def level_fields(game: Game, hero: Hero, catalog: Catalog, taken: Taken) -> Iterator[Field]:
    character = hero.character
    listings = sorted(catalog.listings(Section.CLASSES), key=lambda each: each.is_prestige)
    names = [each.name for each in character.classes]
    names += [each.name for each in listings if taken.number > 1 or not each.is_prestige]
    listed = game.forms.classes[0].choices
    names += [] if callable(listed) else listed.values()
    classes = {key(name): name for name in reversed(names)}
    choices = {classes[key(name)]: classes[key(name)] or "No class" for name in names}
    if len(game.advancement.rising_together(hero)) < 2:
        yield Field(("in_class",), "Class of this level", "choice", choices)
    if sides := die_of(game, character, taken):
        yield Field(
            ("face",), f"Hit die (d{sides})", placeholder=f"{unrolled_face(sides)}, unrolled"
        )
    if bonuses := game.advancement.favored_bonuses(hero, character.classes[taken.place]):
        yield Field(("favored",), "Favored class bonus", "choice", bonuses)


def typed_health_fields(game: Game, character: Character) -> list[Field]:
    """A level-up asks for these in a game whose levels do not roll one die each."""
    if any(map(game.advancement.hit_die, character.classes)):
        return []
    typed = [field for field in game.forms.classes if field.path[0] in ("hp_rolls", "hit_points")]
    return [
        field._replace(path=("classes", place, *field.path), label=f"{levels.name}: {field.label}")
        for place, levels in enumerate(character.classes[:10])
        for field in typed
    ] or [
        f for each in game.forms.sections for f in each.fields if f.path == ("hit_points", "base")
    ]


def level_text(character: Character, taken: Taken) -> str:
    face = LevelChoices.of(character, taken).face
    name = character.classes[taken.place].name.strip() or "Level"
    picks = [each.title for each in character.features if each.level == taken.number]
    rolled = [f"rolled {face}"] if face else []
    return " · ".join([str(taken.number), f"{name} {taken.class_level}", *rolled, *picks])


def features_at(hero: Hero, taken: Taken) -> list[tuple[Path, Feature]]:
    """What its class gives at this level, and what the player took at it."""

    def comes_now(path: Path, feature: Feature) -> bool:
        if path[0] == "classes":
            return path[1] == taken.place and max(1, feature.level) == taken.class_level
        return feature.level == taken.number

    return [(path, each) for path, each in hero.effects.features if comes_now(path, each)]


def increase_added(character: Character, level: int, count: int = 1, choice: str = "") -> Change:
    effect = {"target": CHOSEN, "value": 1}
    feature = {
        "name": "Ability increase",
        "category": Category.INCREASE,
        "asks": "ability",
        "choice": choice,
    }
    features = (*character.features, *[feature | {"level": level, "effects": [effect]}] * count)
    return Change("Add an ability increase", {("features",): features})
