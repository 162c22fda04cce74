"""The kinds of entry that a pack can hold."""

from enum import StrEnum

from gambeson_rules.character.features import Category


class Section(StrEnum):
    RACES = "races"
    CLASSES = "classes"
    SUBCLASSES = "subclasses"
    """Archetypes, domains, schools and all else that brings a class more features by level."""
    WEAPONS = "weapons"
    ARMOR = "armor"
    GEAR = "gear"
    MAGIC_ITEMS = "magic_items"
    FEATS = "feats"
    POWERS = "powers"
    """What a class picks one at a time, such as rage powers and fighting styles."""
    TRAITS = "traits"
    SPELLS = "spells"
    CONDITIONS = "conditions"
    BACKGROUNDS = "backgrounds"
    QUALITIES = "qualities"
    CREATURES = "creatures"
    ENEMIES = "enemies"
    """Monsters that can only be a target, with no more than their printed defences."""
    FEATURES = "features"
    """What several classes, races or items grant."""
    SPELL_LISTS = "spell_lists"
    MONSTERS = "monsters"
    TEMPLATES = "templates"
    """With `MONSTERS`: the figures for another program's file that has only their names."""


ITEM_SECTIONS = (Section.WEAPONS, Section.ARMOR, Section.GEAR, Section.MAGIC_ITEMS)
CATEGORIES = {
    Section.FEATS: Category.FEAT,
    Section.POWERS: Category.POWER,
    Section.TRAITS: Category.TRAIT,
    Section.SPELLS: Category.SPELL,
    Section.CONDITIONS: Category.CONDITION,
    Section.BACKGROUNDS: Category.BACKGROUND,
}
"""The sections of features that a character can add, each with the category of its copies."""
FEATURE_SECTIONS = tuple(CATEGORIES)
ADDABLE = (*ITEM_SECTIONS, *FEATURE_SECTIONS, Section.CLASSES, Section.SUBCLASSES, Section.RACES)
OFFERED = (*ADDABLE, Section.QUALITIES, Section.CREATURES)
"""All but those that only other entries, importers or the target refer to."""
TARGETS = (Section.ENEMIES, Section.CREATURES)
