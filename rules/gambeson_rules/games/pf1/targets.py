"""Pathfinder's targets: few lack weak spots, and the incorporeal take half damage."""

from collections.abc import Mapping

from gambeson_rules.character.foe import Foe
from gambeson_rules.d20 import incorporeal
from gambeson_rules.d20.immunities import Immunity, immunities_in
from gambeson_rules.d20.targets import D20Targets
from gambeson_rules.d20.words import GHOST_TOUCH
from gambeson_rules.dice.algebra import joined
from gambeson_rules.dice.expression import Expression
from gambeson_rules.engine.bars import PRECISION, Bar
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.strike import Strike
from gambeson_rules.rolls.plan import half_of
from gambeson_rules.rolls.request import RollRequest
from gambeson_rules.upkeep.health import words_of

_FORMLESS = (Immunity.CRITICAL_HITS, Immunity.PRECISION)
_NO_CRITICALS = Bar("needs_criticals", "the target is immune to critical hits")
_BODILESS = Bar(PRECISION, "only ghost touch finds an incorporeal target's weak spots", GHOST_TOUCH)


class PathfinderTargets(D20Targets):
    by_kind = {
        **dict.fromkeys(("elemental", "ooze"), (*_FORMLESS, Immunity.FLANKING)),
        "swarm": (Immunity.CRITICAL_HITS, Immunity.FLANKING),
        "amorphous": _FORMLESS,
        "incorporeal": (Immunity.INCORPOREAL,),
        "magic immunity": (Immunity.MAGIC,),
    }

    def bars(self, foe: Foe) -> tuple[Bar, ...]:
        takes_none = Immunity.CRITICAL_HITS in immunities_in(foe.immune)
        own = (_BODILESS,) * incorporeal.is_incorporeal(foe) + (_NO_CRITICALS,) * takes_none
        return super().bars(foe) + own

    def takes_criticals(self, hero: Hero, strike: Strike, foe: Foe) -> bool:
        is_missed = incorporeal.slips_past(hero, strike, foe)
        return super().takes_criticals(hero, strike, foe) and not is_missed

    def through_the_incorporeal(
        self, hero: Hero, strike: Strike, request: RollRequest, parts: Mapping[str, Expression]
    ) -> Expression:
        """All but force is halved, once the target's other protections have had their share."""
        force = {kind: each for kind, each in parts.items() if "force" in words_of(kind)}
        others = {kind: each for kind, each in parts.items() if kind not in force}
        whole, halved = (self.through(hero, strike, request, each) for each in (force, others))
        return joined(0, [whole, half_of(halved)])
