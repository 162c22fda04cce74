"""3.5's targets: many lack weak spots, and the incorporeal ignore half of all hits."""

from gambeson_rules.character.foe import Foe
from gambeson_rules.d20 import incorporeal
from gambeson_rules.d20.immunities import Immunity, immunities_in
from gambeson_rules.d20.targets import D20Targets
from gambeson_rules.engine.bars import PRECISION, Bar
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.strike import Strike
from gambeson_rules.rolls.plan import Veil
from gambeson_rules.upkeep.health import words_of

_WITHOUT_VITALS = frozenset({Immunity.CRITICAL_HITS, Immunity.INCORPOREAL})
_NO_WEAK_SPOT = Bar(PRECISION, "the target is immune to critical hits")
_NEVER_IGNORED = frozenset({"force", "positive", "negative"})


class Srd35Targets(D20Targets):
    by_kind = {
        **dict.fromkeys(("construct", "plant", "undead"), (Immunity.CRITICAL_HITS,)),
        **dict.fromkeys(
            ("amorphous", "elemental", "ooze", "swarm"), (Immunity.CRITICAL_HITS, Immunity.FLANKING)
        ),
        "incorporeal": (Immunity.CRITICAL_HITS, Immunity.INCORPOREAL),
        "magic immunity": (Immunity.MAGIC,),
    }

    def bars(self, foe: Foe) -> tuple[Bar, ...]:
        return super().bars(foe) + (() if _has_vitals(foe) else (_NO_WEAK_SPOT,))

    def takes_criticals(self, hero: Hero, strike: Strike, foe: Foe) -> bool:
        return _has_vitals(foe)

    def veil(self, hero: Hero, strike: Strike, foe: Foe) -> Veil | None:
        """Being incorporeal is no concealment: it spoils half of the hits that pass any other."""
        veil, spell = super().veil(hero, strike, foe), strike.wielded.spell
        kinds = words_of((spell.impact if spell else strike.wielded.weapon.hit).damage_type)
        is_at_risk = incorporeal.slips_past(hero, strike, foe) and not kinds & _NEVER_IGNORED
        if not (is_at_risk and incorporeal.can_harm(hero, strike)):
            return veil
        chance, is_rerolled = veil or Veil(0)
        return Veil((100 + (chance * chance // 100 if is_rerolled else chance)) // 2)


def _has_vitals(foe: Foe) -> bool:
    return immunities_in(foe.immune).isdisjoint(_WITHOUT_VITALS)
