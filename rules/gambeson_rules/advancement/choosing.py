"""Features that ask for a choice: a weapon for Weapon Focus, a style for a ranger."""

from collections.abc import Iterator
from functools import partial

from gambeson_rules.character import features
from gambeson_rules.character.character import Character
from gambeson_rules.character.chosen_parts import parts_to_choose
from gambeson_rules.character.features import Category, Feature
from gambeson_rules.character.items import Weapon
from gambeson_rules.character.remembering import recently_remembered
from gambeson_rules.engine.fields import Choices, Field, Question, titled
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.rulebook import Rulebook
from gambeson_rules.errors import Path

SCHOOLS = titled(
    *("abjuration", "conjuration", "divination", "enchantment"),
    *("evocation", "illusion", "necromancy", "transmutation"),
)
_ANOTHER = "Another"
_NOT_YET = {"": "Not chosen"}


def kind_of_weapon(weapon: Weapon) -> str:
    """A catalog weapon's first tag is its kind, which outlasts the weapon itself."""
    return weapon.tags[0].replace("_", " ") if weapon.tags else weapon.title


@recently_remembered
def _kinds_of_weapon(character: Character) -> Choices:
    kinds = (kind_of_weapon(item) for item in character.items if isinstance(item, Weapon))
    return {kind: kind for kind in kinds}


@recently_remembered
def _own_spells(character: Character) -> Choices:
    return {each.name: each.name for each in character.features if each.is_spell}


def _own_classes(character: Character) -> Choices:
    return {each.name: each.name for each in character.classes if each.name.strip()}


def _parts_of_picks(asker: Feature, character: Character) -> Choices:
    parts = (part for levels in character.classes for part in parts_to_choose(levels, asker))
    return {each.name: each.name for each in parts}


def _own_picks(character: Character) -> Choices:
    """What can be picked besides a pool's members: those of the player's own making."""
    picked = (each for levels in character.classes for each in levels.picked if each.picked_for)
    own = {each.name: each.title for each in picked if not each.source}
    return _NOT_YET | own | {_ANOTHER: "Another, of my own"}


def choice_field(book: Rulebook, feature: Feature) -> Field:
    """The field's path starts at the feature."""
    field = Field(("choice",), "Choice", "text", default="")
    if feature.offers:
        return field._replace(kind="choice", choices=_own_picks, pool=feature.offers)
    match feature.asks:
        case "weapon":
            return field._replace(label="Weapon", kind="suggest", choices=_kinds_of_weapon)
        case "skill":
            skills = {stat.name: stat.label for stat in book.stats if stat.group == "skill"}
            return field._replace(label="Skill", kind="suggest", choices=skills)
        case "ability":
            return field._replace(
                label="Ability", kind="choice", choices={**_NOT_YET, **book.abilities}
            )
        case "school":
            return field._replace(label="School", kind="choice", choices=_NOT_YET | SCHOOLS)
        case "spell":
            return field._replace(label="Spell", kind="suggest", choices=_own_spells)
        case features.POWER | features.BONUS_SPELL:
            return field._replace(kind="suggest", choices=partial(_parts_of_picks, feature))
        case "class":
            return field._replace(label="Class", kind="suggest", choices=_own_classes)
        case "option":
            options = {effect.option: effect.option for effect in feature.effects if effect.option}
            return field._replace(kind="choice", choices=_NOT_YET | options)
        case "number":
            return field._replace(label="Amount", kind="number", is_open=True)
    return field


def is_for_building(path: Path, feature: Feature) -> bool:
    """Whether its choice is a lasting one, unlike that of what is switched on in play."""
    is_passing = feature.is_switched or feature.category in (Category.BUFF, Category.CONDITION)
    return path[0] != "items" and not is_passing


def was_added(path: Path, feature: Feature) -> bool:
    """Whether the player added the feature, and no class or race brought it."""
    return path[0] == "features" or bool(feature.picked_for)


def open_choices(hero: Hero) -> Iterator[Question]:
    for path, entry in hero.effects.features:
        has_own_box = entry.asks == "number" and entry.is_stance  # beside the attacks
        if entry.has_choice and entry.choice is None and entry.active and not has_own_box:
            field = choice_field(hero.book, entry)
            at = f" (level {entry.level})" if entry.level > 1 else ""
            about = entry.summary or entry.notes
            prompt = f"{entry.title}{at}: choose, or leave it empty. {about}".strip()
            answer = (*path, *field.path)
            can_wait = is_for_building(path, entry) and not was_added(path, entry)
            fields = (field._replace(path=answer),)
            yield Question(entry.title, prompt, answer, fields, "", can_wait)
