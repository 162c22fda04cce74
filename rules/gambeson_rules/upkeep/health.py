"""Damage, healing and temporary hit points. A game subclasses `Health` for its own rules."""

import re
from collections.abc import Iterable
from enum import Enum

from gambeson_rules.catalog.catalog import Catalog
from gambeson_rules.character.editing import Change
from gambeson_rules.dice.algebra import bounds, joined
from gambeson_rules.dice.expression import Expression, Number
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.engine.stat import Stat
from gambeson_rules.errors import RulesError
from gambeson_rules.text import key
from gambeson_rules.upkeep.timing import ended
from gambeson_rules.upkeep.wards import Wards

PHYSICAL = frozenset({"bludgeoning", "piercing", "slashing", "weapon"})
BEST_HEALING_TAKEN = "best_healing_taken"
HEALING_TAKEN = "healing_taken"
DAMAGE_HALVED, DAMAGE_STOPPED = "damage_halved", "damage_stopped"
LEFT_STANDING = "left_standing"
"""These three flags say what a reaction does to the damage that it answers."""
Blow = tuple[int, frozenset[str]]
"""An amount of damage, and the words for its type."""


def as_received(sheet: Sheet, healing: Expression) -> Expression:
    """Under a spell such as Beacon of Hope, its dice are at their highest."""
    if sheet.hero.amount(BEST_HEALING_TAKEN) > 0:
        healing = Number(bounds(healing)[1])
    return joined(more, [healing]) if (more := sheet.hero.amount(HEALING_TAKEN)) else healing


def words_of(text: str) -> frozenset[str]:
    return frozenset(word.replace("magical", "magic") for word in re.findall(r"[^\W_]+", key(text)))


def protections(sheet: Sheet, family: str) -> list[tuple[str, Stat]]:
    """Each of a family such as "resist" that is in force, with the name after its dot."""
    return [(stat.member, stat) for stat in sheet.listed("protection") if stat.family == family]


def covering(sheet: Sheet, family: str, words: frozenset[str]) -> list[Stat]:
    """Lists the protections that apply. "Nonmagical nonsilver" lets either through."""

    def applies(name: frozenset[str]) -> bool:
        if any(f"non{word.removesuffix('ed')}" in name for word in words):
            return False
        return "all" in name or bool(name & words - {"magic"})

    return [stat for member, stat in protections(sheet, family) if applies(words_of(member))]


def _shape_wounded(sheet: Sheet, damage: int) -> tuple[Change, int]:
    """A shape with hit points of its own takes what it can, and ends when they are gone."""
    if not (sheet.shape_hit_points and sheet.hero.effects.shape and damage):
        return Change("", {}), 0
    (left, _), (path, shape) = sheet.shape_hit_points, sheet.hero.effects.shape
    if damage < left:
        return Change("", {(*path, "running", "wounds"): shape.running.wounds + damage}), damage
    note = f"{shape.title} took {left}, and you change back"
    return ended(sheet, path, shape, Catalog())._replace(note=note), left


class Vitality(Enum):
    """How a character is doing, as far as hit points tell."""

    WELL = ""
    DISABLED = "disabled"
    STAGGERED = "staggered"
    UNCONSCIOUS = "unconscious"
    DOWN = "down"
    STABLE = "stable"
    DYING = "dying"
    DEAD = "dead"


class Health:
    has_ability_damage = False
    saves_counted = 0
    """How many successes or failures against death settle it, where they are counted."""

    def __init__(self, dying_roll: str = "") -> None:
        self.dying_roll = dying_roll
        """The stat that a dying character rolls."""

    def damaged(self, sheet: Sheet, *blows: Blow) -> Change:
        """One hit. Protections come first, for each type apart, and then temporary hit points."""
        now, taken, notes = sheet.character.hit_points, 0, []
        if len({"nonlethal" in words for _, words in blows}) > 1:
            raise RulesError("enter nonlethal damage apart from the rest")
        wards = Wards(sheet, self.mitigated)
        for amount, words in self._merged(blows):
            through, reasons = wards.mitigated(amount, words)
            taken += through
            notes += reasons
            if not words and sheet.listed("protection"):
                notes.append("no type was given, such as slashing or fire, so nothing stopped it")
        absorbed = min(taken, now.temporary)
        if absorbed:
            notes.append(f"temporary hit points took {absorbed}")
        after = now.model_copy(update={"temporary": now.temporary - absorbed})
        parts = " and ".join(" ".join([str(amount), *sorted(words)]) for amount, words in blows)
        shaped, shape_took = _shape_wounded(sheet, taken - absorbed)
        worn = wards.worn_down()
        note = "; ".join(filter(None, [*notes, worn.note, shaped.note]))
        change = Change(
            f"Take {parts} damage", {("hit_points",): after} | worn.edits | shaped.edits, note=note
        )
        words = frozenset().union(*(words for _, words in blows))
        return self.wounded(sheet, change, taken, taken - absorbed - shape_took, words)

    def _merged(self, blows: Iterable[Blow]) -> Iterable[Blow]:
        """A protection works once on a hit, however many of its parts it covers."""
        merged: dict[object, Blow] = {}
        for amount, words in blows:
            earlier, others = merged.get(kind := self.kind_of(words), (0, words))
            merged[kind] = (earlier + amount, others | words)
        return merged.values()

    def kind_of(self, words: frozenset[str]) -> object:
        return words

    def mitigated(self, sheet: Sheet, amount: int, words: frozenset[str]) -> tuple[int, list[str]]:
        """What gets through, and what stopped the rest."""
        return amount, []

    def wounded(
        self, sheet: Sheet, change: Change, taken: int, lost: int, words: frozenset[str]
    ) -> Change:
        """Adds the loss of `lost` hit points to the change. `taken` is the whole damage."""
        return change.plus({("hit_points", "damage"): sheet.character.hit_points.damage + lost})

    def healed(self, sheet: Sheet, amount: int) -> Change:
        """Healing mends as much nonlethal damage too, and steadies the dying."""
        if sheet.shape_hit_points and (shape := sheet.hero.effects.shape):
            wounds = max(0, shape[1].running.wounds - amount)
            return Change(f"Heal {amount}", {(*shape[0], "running", "wounds"): wounds})
        now = sheet.character.hit_points
        mended = {
            "damage": max(0, now.damage - amount),
            "nonlethal": max(0, now.nonlethal - amount),
        }
        dying = sheet.hit_points + amount < 0
        saves = {"successes": int(dying), "failures": 0} if amount else {}
        warning = "You are dead." if self.vitality(sheet) is Vitality.DEAD else ""
        return Change(f"Heal {amount}", {("hit_points",): dict(now) | mended | saves}, warning)

    def bolstered(self, sheet: Sheet, amount: int, source: str = "") -> Change:
        """Temporary hit points do not stack: the larger amount stays, and knows its `source`."""
        name, now = f"Gain {amount} temporary hit points", sheet.character.hit_points.temporary
        if amount <= now:
            return Change(name, {}, note=f"the {now} that you have stay in their place" * bool(now))
        return Change(
            name, {("hit_points", "temporary"): amount, ("hit_points", "temporary_from"): source}
        )

    def vitality(self, sheet: Sheet) -> Vitality:
        is_down = sheet.hit_points <= 0 < sheet.character.hit_points.damage
        return Vitality.DOWN if is_down else Vitality.WELL

    def is_conscious(self, sheet: Sheet) -> bool:
        vitality = self.vitality(sheet)
        if vitality in (Vitality.DYING, Vitality.STABLE):
            return sheet.hero.amount("stays_conscious") > 0
        return vitality in (Vitality.WELL, Vitality.DISABLED, Vitality.STAGGERED)

    def state(self, sheet: Sheet) -> str:
        """Gives a word such as "dying", or nothing while all is well."""
        return self.vitality(sheet).value

    def may_roll_to_survive(self, sheet: Sheet) -> bool:
        return bool(self.dying_roll) and self.vitality(sheet) in (Vitality.DYING, Vitality.DOWN)
