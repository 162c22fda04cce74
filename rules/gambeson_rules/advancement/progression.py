"""What a game says about gaining levels."""

from gambeson_rules.advancement.budgets import SCORE_METHOD, Budget, PointBuy, spells_known
from gambeson_rules.character.classes import ClassLevels
from gambeson_rules.engine.fields import Choices, Field
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.sheet import Sheet


class Advancement:
    """Levels that are only counted. A game subclasses this for what they give."""

    point_buy: PointBuy | None = None
    level_choices: tuple[Field, ...] = ()
    """What the Levels card asks besides experience."""
    negative_levels = ""
    """The catalog's condition whose choice is their number."""

    @property
    def score_fields(self) -> tuple[Field, ...]:
        return (SCORE_METHOD, self.point_buy.field) if self.point_buy else ()

    def budgets(self, sheet: Sheet) -> list[Budget]:
        """What there is to hand out, and how much of it is used."""
        return spells_known(sheet)

    def rising_together(self, hero: Hero) -> list[str]:
        """The names of the classes that gain and lose a level as one, if any do."""
        return []

    def rank_cost(self, hero: Hero, skill: str) -> int:
        return 1

    def is_trained_already(self, hero: Hero, skill: str) -> bool:
        """Whether a pick of this skill would add nothing to what a feature gives."""
        return False

    def most_ranks(self, hero: Hero) -> int:
        """The most ranks that the character may have in one skill."""
        return 1

    def hit_die(self, levels: ClassLevels) -> str:
        """Returns the one die that each level in the class rolls, or "" if there is no such die."""
        return ""

    def experience_for(self, hero: Hero, level: int) -> int | None:
        return None

    def favored_bonuses(self, hero: Hero, levels: ClassLevels) -> Choices:
        """What a level in this class lets the player pick, if anything."""
        return {}
