"""What a game declares so that the engine can work out its numbers."""

from collections.abc import Iterable, Mapping
from functools import cached_property

from gambeson_rules.character.character import Character
from gambeson_rules.character.classes import ClassLevels
from gambeson_rules.character.features import Feature
from gambeson_rules.character.items import Armor, Weapon
from gambeson_rules.engine.block_layout import BlockLayout
from gambeson_rules.engine.fields import Field
from gambeson_rules.engine.goods import Goods
from gambeson_rules.engine.names import (
    DICE,
    EXTRA_STRENGTH,
    HERO_FACTS,
    OPEN_NAMES,
    PIECE_TARGETS,
    SOLE_WEAPON,
    SWAP_LABELS,
    WEAPON_TARGETS,
    Names,
    Swap,
)
from gambeson_rules.engine.parts import (
    GRIPS,
    TRAINED,
    Bonuses,
    Conditions,
    Forms,
    Magic,
    Training,
    Weapons,
)
from gambeson_rules.engine.stat_rules import Family, StatRule


class Rulebook:
    key: str
    """Its name in a file."""
    title: str
    abilities: Mapping[str, str]
    """The name of each ability, by its stat."""
    stats: tuple[StatRule, ...]
    block_layout = BlockLayout.PLAIN
    main_defense: str
    """The stat that an enemy's attack is usually rolled against."""
    weapons: Weapons
    forms: Forms
    families: Mapping[str, Family] = {}
    bonuses = Bonuses()
    conditions = Conditions()
    training = Training()
    goods = Goods()
    actions: Mapping[str, str] = {"action": ""}
    """Its kinds of action, each with the stat of the turn that it uses up, if that is counted."""
    counts_minutes = True
    """Whether ten rounds make a minute. If the game does not say so, time is told in rounds."""
    usual_save_outcome = ""
    """What a successful save does, where a spell does not say."""
    magic: Magic | None = None
    """Where classes cast spells from slots."""
    out_cold: Feature | None = None
    """The condition that comes by itself when wounds take a character's senses."""

    @property
    def has_spells(self) -> bool:
        return bool(self.magic or self.forms.spells)

    def level_of(self, classes: Iterable[ClassLevels]) -> int:
        """The level of a character with these classes."""
        return sum(each.level for each in classes)

    def innate(self, character: Character) -> Iterable[Feature]:
        """The features that come from classes and conditions, and are not in the file."""
        return ()

    def unarmed(self, character: Character) -> Weapon | None:
        """The attack that needs no weapon, and so is not in the file."""
        return None

    def members(self, character: Character) -> Iterable[str]:
        """The stats of families that a character has without any effect naming them."""
        return ()

    def facts(self, worn: Iterable[Armor]) -> Mapping[str, int]:
        """More names for formulas, from the armor and shields that are worn."""
        return {}

    def as_worn(self, armor: Armor) -> Armor:
        """Gives the armor the figures that follow from its make and material."""
        return armor

    def is_conscious(self, character: Character) -> bool:
        return True

    @cached_property
    def rules(self) -> dict[str, StatRule]:
        return {stat.name: stat for stat in self.stats}

    def swap_flags(self, *swaps: Swap) -> dict[str, str]:
        """The flags that every game has for using another ability, with their labels."""
        return {
            swap.flag(ability): SWAP_LABELS[swap].format(name)
            for swap in swaps or Swap
            for ability, name in self.abilities.items()
        }

    @cached_property
    def names(self) -> Names:
        bonuses, weapons = self.bonuses, self.weapons
        stats = {stat.name: stat.label for stat in self.stats if not stat.derived}
        added = {**bonuses.group_targets, **PIECE_TARGETS, **bonuses.flags, **bonuses.item_flags}
        added |= self.swap_flags()
        scored = [ability for ability in self.abilities if f"{ability}_mod" in self.rules]
        formula_stats = {name: name for name in self.rules}
        for ability in scored:
            formula_stats |= {ability: f"{ability}_mod", f"{ability}_score": ability}
        lasting = {f"{ability}_lasting": ability for ability in self.abilities}
        facts = (*HERO_FACTS, *OPEN_NAMES, DICE, *self.facts(()), *self.conditions.all)
        members = [family.rule("") for family in self.families.values()]
        return Names(
            targets={
                self.main_defense: stats[self.main_defense],
                **WEAPON_TARGETS,
                **stats,
                **added,
            },
            item_targets={
                **WEAPON_TARGETS,
                **bonuses.item_flags,
                **self.swap_flags(Swap.ATTACK, Swap.DAMAGE),
            },
            added_only=frozenset(added) - {"max_dex"},
            formula_stats=formula_stats,
            lasting=lasting,
            in_formulas=frozenset([*formula_stats, *facts, *lasting]),
            weapon_facts=frozenset(
                [
                    "melee",
                    "ranged",
                    SOLE_WEAPON,
                    TRAINED,
                    EXTRA_STRENGTH,
                    *GRIPS,
                    *weapons.styles,
                    *weapons.tags,
                ]
            ),
            groups=frozenset(stat.group for stat in (*self.stats, *members)),
            settings={field.path: field for field in self._settings()},
        )

    def _settings(self) -> Iterable[Field]:
        return (*self.forms.options, *self.forms.choices)
