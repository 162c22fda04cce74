"""Which weapons an effect is for, and what must hold while it counts."""

from collections import Counter

from gambeson_rules.catalog.packs import Record
from gambeson_rules.catalog.sections import Section
from gambeson_rules.character.items import Weapon
from gambeson_rules.character.values import Word
from gambeson_rules.engine.fields import Choices, Field
from gambeson_rules.errors import RulesError
from gambeson_rules.game import Game
from gambeson_rules.recipes.recipe import Context, Recipe, pick_of
from gambeson_rules.text import capitalized, key, quoted, spaced

ANY_WEAPON, ANY_ATTACK = "any_weapon", "any_attack"
_GENERAL = {
    ANY_WEAPON: "Any weapon",
    "melee": "Melee weapons",
    "ranged": "Ranged weapons",
    "two_handed": "Weapons in two hands",
    ANY_ATTACK: "Any attack, spells too",
}
_NOT_GROUPS = ("two_handed", "two_handed_weapon", "other_end", "special", "ammunition")
"""Tags that only tell how a weapon is priced or loaded."""
_STATES = {
    "": ("No condition", ""),
    "unarmored": ("You wear no armor", "unarmored"),
    "unprotected": ("You have no armor or shield", "unarmored and not shielded"),
    "armored": ("You wear armor", "armored"),
    "not_heavy": ("You wear no heavy armor", "not heavy_armor"),
    "shielded": ("You carry a shield", "shielded"),
    "free_hand": ("Your other hand is empty", "not shielded and not two_weapons"),
    "two_weapons": ("You wield two weapons", "two_weapons"),
}


def _weapon_choices(context: Context) -> Choices:
    """Whole classes first, then the character's own weapons, then the catalog's."""
    game, items = context.game, context.character.items
    listed = [each.record.get("tags") for each in context.catalog.listings(Section.WEAPONS)]
    shared = Counter(tag for tags in listed if tags for tag in tags[1:] if tag not in _NOT_GROUPS)
    groups = {*game.weapons.tags, *(tag for tag, count in shared.items() if count > 2)}
    styles = {name: style.label for name, style in game.weapons.styles.items()}
    own = [each.tags[0] if each.tags else key(each.name) for each in items if type(each) is Weapon]
    choices = dict(_GENERAL)
    for kind in filter(None, own):
        choices.setdefault(kind, _spelled(kind))
    for name, label in styles.items():
        choices.setdefault(name, f"{label} attacks")
    for tag in sorted(groups):
        choices.setdefault(tag, _spelled(tag) + " weapons" * (not tag.endswith("s")))
    for kind in sorted(key(tags[0]) for tags in listed if tags):
        choices.setdefault(kind, _spelled(kind))
    return choices


def _spelled(tag: str) -> str:
    return capitalized(spaced(tag))


class Limited(Recipe):
    """A recipe whose effects can be for some weapons, or for some ways of being armed."""

    weapons: Word = ANY_WEAPON
    only_while: Word = ""

    @staticmethod
    def weapons_field(context: Context) -> Field:
        return pick_of("weapons", "With", _weapon_choices(context))

    @staticmethod
    def state_field(game: Game) -> Field:
        known = "heavy_armor" in game.names.in_formulas
        states = {name: said for name, (said, _) in _STATES.items() if known or name != "not_heavy"}
        return pick_of("only_while", "Only while", states)

    def effect(self, game: Game, target: str, value: int | str, **more: object) -> Record:
        if self.only_while not in _STATES:
            raise RulesError(f"there is no condition {quoted(self.only_while)}")
        terms, only_for = [_STATES[self.only_while][1]], ""
        if target in game.names.item_targets:
            facts = game.names.weapon_facts
            is_general = self.weapons in facts or self.weapons in _GENERAL
            only_for = "" if is_general else self.weapons
            spares_spells = is_general and self.weapons not in (ANY_ATTACK, "spell")
            terms += [
                self.weapons if self.weapons in facts else "",
                "not spell" if spares_spells and "spell" in facts else "",
                "not two_handed" if self.only_while == "free_hand" else "",
            ]
        when = " and ".join(filter(None, terms))
        return {"target": target, "value": value, "when": when, "only_for": only_for, **more}
