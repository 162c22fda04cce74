"""All that a player has said of something to be made, and the entry that comes of it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any

from gambeson_rules.building.wanted import Kind
from gambeson_rules.catalog.packs import Record
from gambeson_rules.character.editing import validated
from gambeson_rules.character.features import FEATS, Category
from gambeson_rules.character.model import Model, overlaid
from gambeson_rules.character.values import Count, MaybeCount, Name, ReadBy
from gambeson_rules.errors import RulesError
from gambeson_rules.recipes.bonus import AnotherBonus, Bonus
from gambeson_rules.recipes.fighting import ExtraAttack, ExtraDamage, OtherAbility, Trade
from gambeson_rules.recipes.pool import Pool
from gambeson_rules.recipes.recipe import Context, Recipe
from gambeson_rules.recipes.spells import MoreSpells, Spells
from gambeson_rules.text import pick

RECIPES: Sequence[type[Recipe]] = (
    Recipe,
    Bonus,
    OtherAbility,
    Trade,
    ExtraDamage,
    ExtraAttack,
    Pool,
    Spells,
)
"""An entry can start from any of these."""
_ADDITIONS: Sequence[type[Recipe]] = (AnotherBonus, MoreSpells)
_BY_KEY = {each.key: each for each in (*RECIPES, *_ADDITIONS)}
_SWITCHED = (Kind.SPELL, Kind.BUFF, Kind.CONDITION)


def recipe_from(answers: Mapping[str, Any]) -> Recipe:
    """Reads a table such as {"recipe": "other_ability", "weapons": "scimitar"}."""
    recipe = _BY_KEY[pick("recipe", answers.get("recipe", ""), _BY_KEY)]
    return validated(recipe, {name: each for name, each in answers.items() if name != "recipe"})


def _step(value: Any) -> Recipe:
    return value if isinstance(value, Recipe) else recipe_from(value)


class Blueprint(Model):
    name: Name = ""
    kind: Annotated[Kind, ReadBy(lambda kind: Kind(pick("kind", kind, Kind)))] = Kind.FEAT
    level: Count = 0
    text: str = ""
    """The player wrote this, and the entry keeps it as its notes."""
    steps: tuple[Annotated[Recipe, ReadBy(_step)], ...] = (Recipe.model_construct(),)
    """One of `RECIPES`, and whatever has been added to it."""
    of_class: str = ""
    """The class whose levels count or that casts it; if empty, the character's levels count."""
    spell_level: MaybeCount = None
    place: Count = 0
    """For a subclass, this is an index into `subclass_places`."""

    @property
    def title(self) -> str:
        if not self.name.strip():
            raise RulesError("give it a name")
        return " ".join(self.name.split())

    @property
    def addition(self) -> type[Recipe] | None:
        """What can be added to its first step."""
        first = self.steps[0]
        if isinstance(first, Spells):
            return MoreSpells
        return None if type(first) is Recipe else AnotherBonus

    def rules(self, context: Context) -> Record:
        """Gives the fields that the recipes decide. An item keeps all but effects in a power."""
        name, first, record = self.title, self.steps[0], Record()
        for step in self.steps:
            rules = step.rules(name, context)
            effects = [*record.get("effects", ()), *rules.get("effects", ())]
            record = overlaid(record, rules) | ({"effects": effects} if effects else {})
        if isinstance(first, Bonus) and (tick := first.tick(name)):
            record["effects"] = [each | {"situation": tick} for each in record["effects"]]
        if not self.kind.is_item:
            return overlaid(record, self._category_fields(record))
        powers = [{"name": name} | record] if record.keys() - {"effects"} else []
        powers += self.brought(context)
        return {"features": powers} if powers else record

    def brought(self, context: Context) -> Iterator[Record]:
        for step in self.steps:
            yield from step.brings(context)

    def answers(self) -> list[dict[str, Any]]:
        return [] if type(self.steps[0]) is Recipe else [step.answers() for step in self.steps]

    def _category_fields(self, rules: Record) -> Record:
        """A stance that is a feat is still counted among the feats, as the catalogs' are."""
        if self.kind in _SWITCHED:
            return {"category": Category(self.kind), "active": False}
        if self.kind is Kind.FEATURE:
            return {}
        pools = {"pools": [FEATS]} if self.kind is Kind.FEAT else {}
        return pools | {"category": rules.get("category", Category(self.kind))}
