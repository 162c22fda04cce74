"""A character level by level: taking the next one, and changing any that is past."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from gambeson_rules.catalog.catalog import Catalog
from gambeson_rules.catalog.copies import copy_of
from gambeson_rules.character.character import Character
from gambeson_rules.character.classes import ClassLevels, LevelTaken
from gambeson_rules.character.editing import Change, applied, edited
from gambeson_rules.character.effects import CHOSEN, Feature
from gambeson_rules.character.model import Model
from gambeson_rules.character.values import Count, MaybeCount
from gambeson_rules.engine.fields import Field
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.sheet import Budget, Sheet
from gambeson_rules.errors import Path, RulesError
from gambeson_rules.games.common.budgets import INCREASE
from gambeson_rules.games.common.levels import one_die
from gambeson_rules.games.game import Game
from gambeson_rules.text import key

MOST_LEVELS = 1_000
DRAINED = "Energy drained"


class Taken(NamedTuple):
    number: int
    """The character's level."""
    place: int
    """Of its class, among the character's."""
    class_level: int
    favored: str = ""


def history(character: Character) -> list[Taken]:
    """The recorded levels that the classes still have, then the rest, class by class."""
    return list(islice(_history(character), MOST_LEVELS))


def _history(character: Character) -> Iterator[Taken]:
    classes, number = character.classes, 0
    places = {key(each.name): place for place, each in reversed(list(enumerate(classes)))}
    counts = [0] * len(classes)
    recorded = ((places.get(key(each.of)), each.favored) for each in character.levels)
    rest = ((place, "") for place, each in enumerate(classes) for _ in range(each.level))
    for source in (recorded, rest):
        for place, favored in source:
            if place is not None and counts[place] < classes[place].level:
                number, counts[place] = number + 1, counts[place] + 1
                yield Taken(number, place, counts[place], favored)


def _records(character: Character) -> list[LevelTaken]:
    classes = character.classes
    return [LevelTaken(of=classes[e.place].name, favored=e.favored) for e in history(character)]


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
        dict(each) for each in character.classes if not each.level and key(each.name) not in names
    ]
    return {("classes",): classes, ("levels",): records}


def level_added(character: Character) -> Change:
    """In the class of the last one."""
    records, first = _records(character), next((each.name for each in character.classes), "")
    records.append(LevelTaken(of=records[-1].of if records else first))
    return Change(f"Level up to {len(records)}", _regrouped(character, records))


def level_removed(character: Character) -> Change:
    """The last one. What was taken at it waits, unused, until the level is taken again."""
    *records, _ = _records(character)
    if not records:
        raise RulesError("a character keeps its first level")
    return Change(f"Give up level {len(records) + 1}", _regrouped(character, records))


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
        moved = (*rolls[:place], sides // 2 + 1, *rolls[place:])
        return change.plus({("classes", taken.place, "hp_rolls"): moved})
    return change


def _roll_place(character: Character, taken: Taken) -> int:
    """Among its class's rolls; -1 for a hero's first die, which is not rolled."""
    average = character.choices.get("unrolled_hit_dice") == "average"
    first = not average and not any(each.level for each in character.classes[: taken.place])
    return taken.class_level - 1 - first


def die_of(game: Game, character: Character, taken: Taken) -> int:
    """The sides of the die that this level rolls; 0 if it rolls none."""
    die = game.hit_die(character.classes[taken.place]).strip()
    return one_die(die, taken.place)[1] if die and _roll_place(character, taken) >= 0 else 0


def _face_changed(character: Character, taken: Taken, sides: int, face: int | None) -> Change:
    """Dice before it that were never rolled are written down as what they counted for."""
    if face is not None and not 1 <= face <= sides:
        raise RulesError(f"a d{sides} shows 1 to {sides}")
    rolls, place = [*character.classes[taken.place].hp_rolls], _roll_place(character, taken)
    usual = sides // 2 + 1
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
    names = [each.name for each in character.classes] + [
        e.name for e in catalog.listings("classes")
    ]
    classes = {key(name): name for name in reversed(names)}
    choices = {classes[key(name)]: classes[key(name)] or "No class" for name in names}
    yield Field(("in_class",), "Class of this level", "choice", choices)
    if sides := die_of(game, character, taken):
        yield Field(("face",), f"Hit die (d{sides})", placeholder=f"{sides // 2 + 1}, unrolled")
    if bonuses := game.favored_bonuses(hero, character.classes[taken.place]):
        yield Field(("favored",), "Favored class bonus", "choice", bonuses)


def typed_health_fields(game: Game, character: Character) -> list[Field]:
    """For a level-up in a game whose levels do not roll one die each."""
    if any(map(game.hit_die, character.classes)):
        return []
    typed = [field for field in game.class_fields if field.path[0] in ("hp_rolls", "hit_points")]
    return [
        field._replace(path=("classes", place, *field.path), label=f"{levels.name}: {field.label}")
        for place, levels in enumerate(character.classes[:10])
        for field in typed
    ] or [Field(("hit_points", "base"), "Maximum")]


def level_text(character: Character, taken: Taken) -> str:
    face = LevelChoices.of(character, taken).face
    name = character.classes[taken.place].name.strip() or "Level"
    return f"{taken.number} · {name} {taken.class_level}" + (f" · rolled {face}" if face else "")


def experience_text(game: Game, hero: Hero) -> str:
    level, have = hero.level + 1, hero.character.experience
    if (needed := game.experience_for(hero, level)) is None:
        return ""
    if have >= needed:
        return f"You have the experience for level {level}."
    return f"Level {level} comes at {needed:,}: {needed - have:,} to go."


def owed(game: Game, sheet: Sheet) -> list[Budget]:
    """Of what has no card of its own. Typed scores hold their past increases."""
    typed = sheet.character.choices.get("scores", "typed") == "typed"
    elsewhere = ("skill_points", "feats", *["ability_increases"] * typed)
    return [each for each in game.budgets(sheet) if each.left and each.stat.name not in elsewhere]


def owed_for_the_level(game: Game, before: Sheet, after: Sheet) -> list[Budget]:
    """What a level-up has left to hand out. Of typed scores, only its own increases count."""
    typed = after.character.choices.get("scores", "typed") == "typed"
    earlier = {each.stat.name: each.left for each in game.budgets(before)}
    owed = []
    for each in game.budgets(after):
        held = typed and each.stat.name == "ability_increases"
        owed.append(
            each._replace(used=each.used + max(0, earlier[each.stat.name])) if held else each
        )
    return [each for each in owed if each.left]


class Drain(Model):
    """Negative levels, as a form shows them. They are the choice of a condition."""

    levels: Count = 0

    @staticmethod
    def of(character: Character) -> "Drain":
        drains = (each for each in character.features if each.name == DRAINED and each.active)
        return Drain(levels=sum(max(0, e.choice) for e in drains if isinstance(e.choice, int)))

    def change(self, character: Character, catalog: Catalog) -> Change:
        features: list[object] = [each for each in character.features if each.name != DRAINED]
        held = (each for each in character.features if each.name == DRAINED)
        if self.levels and (listing := catalog.find(DRAINED, "conditions")):
            drain = next(held, None) or copy_of(listing)
            features.append(dict(drain) | {"choice": self.levels, "active": True})
        return Change("Change negative levels", {("features",): features})


def features_at(hero: Hero, taken: Taken) -> list[tuple[Path, Feature]]:
    """What its class gives at this level, and what the player took at it."""

    def comes_now(path: Path, feature: Feature) -> bool:
        if path[0] == "classes":
            return path[1] == taken.place and max(1, feature.level) == taken.class_level
        return feature.level == taken.number

    return [(path, each) for path, each in hero.effects.features if comes_now(path, each)]


def increase_added(character: Character, level: int) -> Change:
    effect = {"target": CHOSEN, "value": 1}
    feature = {"name": "Ability increase", "category": INCREASE, "asks": "ability", "choice": ""}
    features = (*character.features, feature | {"level": level, "effects": [effect]})
    return Change("Add an ability increase", {("features",): features})
