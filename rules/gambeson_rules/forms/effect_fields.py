"""The form of an effect, in one game's words."""

from gambeson_rules.character.character import Character
from gambeson_rules.character.effects import CHOSEN, EDGE_MODES, MODES
from gambeson_rules.engine.fields import Choices, Field, titled
from gambeson_rules.engine.names import PIECE_TARGETS
from gambeson_rules.engine.parts import USUAL_TYPES
from gambeson_rules.engine.short_targets import short_targets
from gambeson_rules.forms.shared_fields import entries_of
from gambeson_rules.game import Game
from gambeson_rules.text import spaced

_CONDITIONS = (
    "unarmored",
    "armored",
    "shielded",
    "melee",
    "ranged",
    "two_handed",
    "sole_weapon",
    "level >= 5",
)
_TAKES = Field(
    ("takes",),
    "As an extra, takes",
    placeholder="no extra",
    hint="The option is then ticked at each use, and takes this many of its feature's points.",
    shown=lambda effect: bool(effect.option),
)
_LIMITS = (
    Field(
        ("up_to",),
        "Up to a total of",
        "text",
        placeholder="no limit",
        hint="A total that is already higher stays as it is.",
        shown=lambda effect: effect.mode == "add" or effect.up_to != "",
        formula=True,
    ),
    Field(("within",), "Only within (ft)", placeholder="any distance"),
    Field(
        ("group",),
        "Does not stack with other",
        "text",
        placeholder="such as haste",
        hint="Of the effects that have the same word here, only the strongest counts.",
    ),
    Field(("once",), "Only a turn's first hit", "flag"),
    Field(("per_target",), "And only once a target", "flag", shown=lambda effect: effect.once),
)


def effect_fields(game: Game) -> tuple[tuple[Field, ...], tuple[Field, ...]]:
    """The fields that every effect needs, and those that few do."""
    lacking = PIECE_TARGETS.keys() - game.bonuses.pieces
    targets = {name: label for name, label in game.names.targets.items() if name not in lacking}
    for name, family in game.families.items():
        targets |= {
            f"{name}.{each}": f"{spaced(name).capitalize()}: {each}" for each in family.examples
        }
    targets |= {"stat.$": "The number of this name", "roll.$": "The roll of this name"}
    if game.weapons.tags:
        targets[CHOSEN] = "What its feature asks for"
    own_names = " or ".join(f"{name}: …" for name, each in game.families.items() if each.examples)
    usual = (
        Field(
            ("target",),
            "Changes",
            "suggest",
            targets,
            hint=own_names and f"For one of your own, type a name such as {own_names}.",
            spellings=short_targets(game),
        ),
        Field(
            ("value",),
            "Value",
            "text",
            hint="Such as 2, 1d6, min(level, 3) or half my level, at most 5. Plus helps.",
            waits_for=("target",),
            formula=True,
        ),
        _type_field(game.bonuses.types),
    )
    rare: tuple[Field, ...] = (
        Field(
            ("when",),
            "Only when",
            "suggest",
            {each: each for each in (*_CONDITIONS, *game.conditions.all)},
            placeholder="always",
            hint="Something that the sheet can see. Join with and, or, not.",
            formula=True,
        ),
        Field(
            ("situation",),
            "Only if ticked as",
            "text",
            placeholder="such as Flanking",
            hint="Something that only you can see. It becomes a tick box in the roll dialog.",
        ),
        Field(("mode",), "How", "choice", _modes(game)),
        Field(
            ("only_for",),
            "Only for",
            "suggest" if game.weapons.tags else "choice",
            entries_of(lambda hero: hero.items, "Any item"),
            hint="For attack, damage or armor: that item alone. Otherwise: while it is equipped."
            + " Type itself for a spell's own roll." * bool(game.magic),
        ),
    )
    rare += _LIMITS
    if game.weapons.tags:
        rare += (Field(("option",), "Only for the option", "text", placeholder="any"), _TAKES)
    stacks = Field(("stacks",), game.bonuses.stacks_label, "flag")
    if game.bonuses.stacks_label and not game.bonuses.exclusive:
        return (*usual, stacks._replace(shown=lambda e: e.target not in game.names.targets)), rare
    return usual, (*rare, stacks) if game.bonuses.stacks_label else rare


def _type_field(types: tuple[str, ...]) -> Field:
    """The field offers the game's own types, and any other that the file already holds."""

    def choices(character: Character) -> Choices:
        held = (effect.type for _, entry in character.entries() for effect in entry.effects)
        return titled(*types, *sorted(set(held)))

    if set(USUAL_TYPES) <= set(types):
        return Field(("type",), "Bonus type", "choice", titled(*types))
    return Field(
        ("type",),
        "Bonus type",
        "choice",
        choices,
        shown=lambda effect: len({*types, effect.type}) > 1,
    )


def _modes(game: Game) -> dict[str, str]:
    rolls_twice = game.dice.has_advantage or game.dice.has_second_rolls
    return MODES | EDGE_MODES if rolls_twice else MODES
