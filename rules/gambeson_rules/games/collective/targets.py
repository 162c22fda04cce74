"""A target's percentage resistance to spells."""

from gambeson_rules.games.collective.resistances import shift_for
from gambeson_rules.rolls import attack_steps, target_rules
from gambeson_rules.rolls.plan import Contest, Outcome, Share
from gambeson_rules.rolls.target_rules import TargetRules


class CollectiveTargets(TargetRules):
    against_spells = (target_rules.SPELL_RESISTANCE._replace(label="Resistance to spells (%)"),)
    resistance_words = "{}% resistance"

    def own_barrier(self, resistance: int, caster_level: int) -> Contest:
        chance = max(0, resistance - shift_for(caster_level))
        swing = attack_steps.percentile(
            chance, Outcome(False, "it resists"), Outcome(True, "it fails to resist")
        )
        titled = swing._replace(title="Target's resistance")
        return Contest(titled, f"{chance}%", Share.NOTHING, noun="its resistance")
