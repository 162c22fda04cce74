"""What a game lets a target be, and what its protections do to a hit."""

from collections.abc import Mapping
from functools import cache, partial
from typing import NamedTuple

from gambeson_rules.character.features import Feature
from gambeson_rules.character.foe import (
    OTHER_REDUCTIONS_KEY,
    Evasion,
    Foe,
    Reduction,
    reductions_in,
)
from gambeson_rules.dice.algebra import joined
from gambeson_rules.dice.expression import Expression
from gambeson_rules.engine.bars import Bar
from gambeson_rules.engine.effect_index import Scope
from gambeson_rules.engine.effect_lines import line_of
from gambeson_rules.engine.fields import Field
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.engine.spells import AGAINST_FULL_AC
from gambeson_rules.engine.strike import Strike
from gambeson_rules.engine.tally import Tally
from gambeson_rules.engine.wielding import magic
from gambeson_rules.rolls.plan import Contest, Mitigation, Plan, Share, Swing, Veil, lessened
from gambeson_rules.rolls.request import RollRequest
from gambeson_rules.upkeep.health import words_of

MAGIC = "counts_as_magic"
SURE_AIM = "ignore_miss_chance"
OWN_MISS_CHANCE = "own_miss_chance"
"""As from blinking. It stands in the attacker's way whoever the target is."""
BLINDNESS = "own_concealment"
"""A miss chance from not seeing, which is eased as a target's concealment is."""
EASED_MISS_CHANCE, SECOND_LOOK = "eased_miss_chance", "reroll_miss_chance"
FLAGS = {MAGIC: "Counts as magic against protections"}
REDUCTION = Field(("reduction",), "Damage reduction", "text", placeholder="such as 10/good")
OTHER_REDUCTIONS = Field(
    ("details", OTHER_REDUCTIONS_KEY),
    "Other reductions",
    "text",
    placeholder="such as 5/—, 3/silver",
)
RESISTS = Field(("resists",), "Resists", "text")
IMMUNE = Field(("immune",), "Immune to", "text", placeholder="such as fire, acid")
VULNERABLE = Field(("vulnerable",), "Vulnerable to", "text", placeholder="such as cold")
MISS_CHANCE = Field(("miss_chance",), "Miss chance (%)", placeholder="0")
SPELL_RESISTANCE = Field(("spell_resistance",), "Spell resistance", placeholder="none")
CONSTITUTION = Field(("constitution",), "Constitution", placeholder="10")
MAGIC_RESISTANCE = Field(("magic_resistance",), "Magic Resistance", "flag")
EVASION = Field(("evasion",), "Evasion", "choice", {None: "None", Evasion.EVASION: "Evasion"})
ALIGNMENT = Field(
    ("details", "alignment"),
    "Target's alignment",
    "text",
    hint="A smite that needs another alignment adds nothing.",
    shown=lambda foe: "alignment" in foe.details,
)
HIT_POINTS = Field(("hit_points",), "Hit points left", placeholder="optional")


class Posture(NamedTuple):
    """A lasting answer to one of the game's questions about an attack."""

    words: str
    question: Field
    answer: bool | int = True
    fresh_mark: str = ""
    """If it ends with the turn after it came: what its own turn has in `used_this_turn`."""


class TargetRules:
    """Damage reduction comes off each hit. A game subclasses this where damage has types."""

    postures: tuple[Posture, ...] = ()
    protections: tuple[Field, ...] = ()
    """What the game asks about a target's protections, as paths into a `Foe`."""
    against_spells: tuple[Field, ...] = ()
    """What it also asks, of a character whose spells could be resisted or saved against."""
    against_drains: tuple[Field, ...] = ()
    """What tells how much life a spell can take from it."""
    resistance_words = "SR {}"
    evaded_save = ""
    """The stat of the save that evasion helps."""
    halving_evasions: tuple[Evasion, ...] = ()
    """Those that halve the damage even if the save fails."""

    def immunities_of(self, kind: str) -> list[str]:
        """Those that come with a creature's type, subtypes and traits, such as "undead"."""
        return []

    def bars(self, foe: Foe) -> tuple[Bar, ...]:
        """The bonuses that count for nothing against it."""
        return ()

    def opened_by(self, foe: Foe, answers: Mapping[str, object]) -> list[str]:
        """The situations that follow from these answers to an attack's questions."""
        return []

    def takes_criticals(self, hero: Hero, strike: Strike, foe: Foe) -> bool:
        return True

    def is_immune_to_magic(self, foe: Foe) -> bool:
        """Whether it stops every spell that allows spell resistance."""
        return False

    def veil(self, hero: Hero, strike: Strike, foe: Foe) -> Veil | None:
        return None if strike.instead_of_bonus else _veil(hero, strike.wielded.scope, foe)

    def through(
        self, hero: Hero, strike: Strike, request: RollRequest, parts: Mapping[str, Expression]
    ) -> Expression:
        """What gets past `request.foe`, of a hit whose `parts` are given by type."""
        return lessened(joined(0, parts.values()), Reduction.read(request.foe.reduction).amount)

    def mitigation(self, hero: Hero, strike: Strike, request: RollRequest) -> Mitigation:
        return partial(self.through, hero, strike, request)

    def guarded(self, plan: Plan, sheet: Sheet, strike: Strike, request: RollRequest) -> Plan:
        """`plan`, against the target that `request` describes."""
        foe, hero = request.foe, sheet.hero

        @cache
        def guards_against(weapon: str) -> tuple[Veil | None, Mitigation | None]:
            used = sheet.attack(weapon) if weapon else strike
            veil = self.veil(hero, used, foe)
            return veil, self.mitigation(hero, used, request) if is_protected(foe) else None

        def guard(swing: Swing) -> Swing:
            veil, mitigation = guards_against(swing.weapon)
            if swing.after_fumbles:
                swing = swing._replace(
                    after_fumbles=tuple(e and guard(e) for e in swing.after_fumbles)
                )
            is_its_own = swing.sides or strike.is_unerring
            return swing._replace(veil=veil if is_its_own else None, mitigation=mitigation)

        swings = tuple(map(guard, plan.swings))
        return plan._replace(swings=swings, target=foe.name.strip(), hit_points=foe.hit_points)

    def own_barrier(self, resistance: int, caster_level: int) -> Contest | None:
        """The throw for spell resistance, in a game where that is no caster level check."""
        return None

    def halving_shares(self, foe: Foe, save: str) -> tuple[Share, Share]:
        """Of damage that the stat `save` halves: what it takes if it saves, and if it fails."""
        if not (foe.evasion and save == self.evaded_save):
            return Share.HALF, Share.WHOLE
        return Share.NOTHING, Share.HALF if foe.evasion in self.halving_evasions else Share.WHOLE


def other_reductions(foe: Foe) -> list[str]:
    return reductions_in(foe.details.get(OTHER_REDUCTIONS_KEY))


def reductions_of(foe: Foe) -> list[Reduction]:
    return [Reduction.read(each) for each in (foe.reduction, *other_reductions(foe))]


def is_protected(foe: Foe) -> bool:
    return any((foe.reduction, foe.resists, foe.immune, foe.vulnerable, other_reductions(foe)))


def _veil(hero: Hero, scope: Scope, foe: Foe) -> Veil | None:
    """Miss chances do not stack, so only the one that hinders more is thrown."""
    unseen = min(100, max(foe.miss_chance, hero.amount(BLINDNESS, scope)))
    if hero.amount(SURE_AIM, scope) >= unseen:
        unseen = 0
    unseen = min(unseen, hero.amount(EASED_MISS_CHANCE, scope) or unseen)
    is_rerolled = hero.amount(SECOND_LOOK, scope) > 0
    own = min(100, hero.amount(OWN_MISS_CHANCE, scope))
    if own >= (unseen * unseen / 100 if is_rerolled else unseen):
        return Veil(own) if own > 0 else None
    return Veil(unseen, is_rerolled)


def enhancement_of(hero: Hero, strike: Strike, with_spells: bool = True) -> int:
    """The magic in a weapon or its ammunition."""
    scope = strike.wielded.scope
    added = (
        line_of(hero, each, scope)
        for each in hero.effects.local("damage", "add", scope)
        if with_spells or not (isinstance(each.entry, Feature) and each.entry.is_spell)
    )
    parts = [*magic(hero, strike.wielded, "damage"), *added]
    return max((Tally(each).value for each in parts if each.type == "enhancement"), default=0)


def nature_of(hero: Hero, strike: Strike) -> frozenset[str]:
    """The words that may take an attack past a protection, such as "magic" and "silver"."""
    wielded = strike.wielded
    material = (wielded.ammunition or wielded.weapon).material or ""
    is_spell = wielded.weapon.style == "spell" and not hero.amount(AGAINST_FULL_AC, wielded.scope)
    is_magic = is_spell or hero.amount(MAGIC, wielded.scope) > 0
    return words_of(material) | (
        {"magic"} if is_magic or enhancement_of(hero, strike) > 0 else set()
    )
