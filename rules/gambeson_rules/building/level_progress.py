"""Where a character stands between levels: experience and negative levels."""

from gambeson_rules.catalog.catalog import Catalog
from gambeson_rules.catalog.sections import Section
from gambeson_rules.character.character import Character
from gambeson_rules.character.editing import Change
from gambeson_rules.character.model import Model
from gambeson_rules.character.values import Count
from gambeson_rules.engine.hero import Hero
from gambeson_rules.game import Game


def experience_text(game: Game, hero: Hero) -> str:
    level, have = hero.level + 1, hero.character.experience
    if (needed := game.advancement.experience_for(hero, level)) is None:
        return ""
    if have >= needed:
        return f"You have the experience for level {level}."
    return f"Level {level} comes at {needed:,}: {needed - have:,} to go."


class Drain(Model):
    """Negative levels, as a form shows them. They are the choice of a condition."""

    levels: Count = 0

    @staticmethod
    def of(game: Game, character: Character) -> "Drain":
        name = game.advancement.negative_levels
        counts = (each.choice for each in character.features if each.name == name and each.active)
        return Drain(levels=sum(max(0, count) for count in counts if isinstance(count, int)))

    def change(self, game: Game, character: Character, catalog: Catalog) -> Change:
        name = game.advancement.negative_levels
        features: list[object] = [each for each in character.features if each.name != name]
        if self.levels and (listing := catalog.find(name, Section.CONDITIONS)):
            drain = next((each for each in character.features if each.name == name), listing.entry)
            features.append(dict(drain) | {"choice": self.levels, "active": True})
        return Change("Change negative levels", {("features",): features})
