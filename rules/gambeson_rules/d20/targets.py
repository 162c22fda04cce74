"""A target's damage reduction, energy resistance, concealment and cover."""

import re
from collections.abc import Mapping
from functools import partial

from gambeson_rules.character.alignment import rules_out
from gambeson_rules.character.foe import Evasion, Foe, Reduction
from gambeson_rules.d20 import incorporeal, rolling, words
from gambeson_rules.d20.health import passes
from gambeson_rules.d20.immunities import Immunity, immunities_in
from gambeson_rules.dice.algebra import joined, times
from gambeson_rules.dice.expression import Expression, Number
from gambeson_rules.engine.bars import PRECISION, SNEAK_ATTACK, Bar
from gambeson_rules.engine.fields import titled
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.strike import Strike
from gambeson_rules.errors import RulesError
from gambeson_rules.rolls import attack_steps, target_rules
from gambeson_rules.rolls.plan import Mitigation, SharedReduction, half_of, lessened
from gambeson_rules.rolls.request import RollRequest
from gambeson_rules.rolls.target_rules import Posture, TargetRules
from gambeson_rules.text import quoted
from gambeson_rules.upkeep.health import PHYSICAL, words_of

ENERGIES = frozenset(
    ("acid", "cold", "electricity", "fire", "sonic", "force", "positive", "negative", "energy")
)
_EPIC = 6
_SMITES = {"smite_evil": "evil", "smiting_shot": "evil", "smite_good": "good"}


class D20Targets(TargetRules):
    """What 3.5 and Pathfinder share. Each has its own rules for weak spots and the incorporeal."""

    by_kind: Mapping[str, tuple[Immunity, ...]] = {}
    postures = (
        Posture("Flanked", rolling.FLANKING),
        Posture("In a melee", rolling.INTO_MELEE),
        Posture("Cover", attack_steps.COVER, 4),
    )
    protections = (
        target_rules.REDUCTION,
        target_rules.OTHER_REDUCTIONS._replace(
            shown=lambda foe: bool(foe.reduction or target_rules.other_reductions(foe))
        ),
        target_rules.MISS_CHANCE,
        target_rules.RESISTS._replace(placeholder="such as fire 10, cold 5"),
        target_rules.IMMUNE._replace(
            hint="Types of damage, critical hits, precision damage, flanking, magic or incorporeal."
        ),
        target_rules.VULNERABLE,
        target_rules.ALIGNMENT,
    )
    against_spells = (
        target_rules.SPELL_RESISTANCE,
        target_rules.EVASION._replace(choices={None: "None", **titled(*Evasion)}),
    )
    evaded_save = "ref"
    halving_evasions = (Evasion.IMPROVED,)

    def __init__(
        self,
        enhanced: Mapping[int, str] = {},
        materials: Mapping[str, str] = {},
        dies_by_constitution: bool = False,
    ) -> None:
        """These say what an enhancement of so much, and a material, also count as."""
        self._enhanced = {_EPIC: "epic", **enhanced}
        self._materials = materials
        self.against_drains = (target_rules.CONSTITUTION,) * dies_by_constitution

    def immunities_of(self, kind: str) -> list[str]:
        kinds = words_of(kind)
        fitting = (given for name, given in self.by_kind.items() if words_of(name) <= kinds)
        return [each.value for given in fitting for each in given]

    def bars(self, foe: Foe) -> tuple[Bar, ...]:
        immunities = immunities_in(foe.immune)
        known = str(foe.details.get(str(target_rules.ALIGNMENT.path[-1]), ""))
        bars = [
            Bar(smite, f"the target is not {side}")
            for smite, side in _SMITES.items()
            if known and rules_out(known, side)
        ]
        if Immunity.FLANKING in immunities:
            bars.append(Bar(Immunity.FLANKING, "the target cannot be flanked"))
        if Immunity.PRECISION in immunities:
            bars.append(Bar(PRECISION, "the target is immune to precision damage"))
        return tuple(bars)

    def opened_by(self, foe: Foe, answers: Mapping[str, object]) -> list[str]:
        """A miss chance is mostly concealment, which spoils a sneak attack."""
        is_spoiled = foe.miss_chance or Immunity.FLANKING in immunities_in(foe.immune)
        return [SNEAK_ATTACK] if answers.get(Immunity.FLANKING) and not is_spoiled else []

    def takes_criticals(self, hero: Hero, strike: Strike, foe: Foe) -> bool:
        return Immunity.CRITICAL_HITS not in immunities_in(foe.immune)

    def is_immune_to_magic(self, foe: Foe) -> bool:
        return Immunity.MAGIC in immunities_in(foe.immune)

    def through(
        self, hero: Hero, strike: Strike, request: RollRequest, parts: Mapping[str, Expression]
    ) -> Expression:
        blow, others = _blow_and_others(strike, request, parts)
        if blow:
            others.append(lessened(joined(0, blow), self._reduction(hero, strike, request)))
        return joined(0, others)

    def mitigation(self, hero: Hero, strike: Strike, request: RollRequest) -> Mitigation:
        if incorporeal.slips_past(hero, strike, request.foe):
            if not incorporeal.can_harm(hero, strike):
                return lambda _: Number(0)
            return partial(self.through_the_incorporeal, hero, strike, request)
        is_full = request.full or request.both_hands
        if not (is_full and hero.amount(words.ONE_REDUCTION, strike.wielded.scope) > 0):
            return super().mitigation(hero, strike, request)
        shares = partial(_blow_and_others, strike, request)
        return SharedReduction(
            self._reduction(hero, strike, request),
            met=lambda parts: joined(0, shares(parts)[0]),
            unmet=lambda parts: joined(0, shares(parts)[1]),
        )

    def through_the_incorporeal(
        self, hero: Hero, strike: Strike, request: RollRequest, parts: Mapping[str, Expression]
    ) -> Expression:
        """As `through`, for magic that has no ghost touch."""
        return self.through(hero, strike, request, parts)

    def _reduction(self, hero: Hero, strike: Strike, request: RollRequest) -> int:
        """Reductions do not stack, so only the one that stops most of this attack counts."""
        reductions = target_rules.reductions_of(request.foe)
        if request.passes_no_reduction:
            return max(each.amount for each in reductions)
        return max(self._stopped_by(each, hero, strike) for each in reductions)

    def _stopped_by(self, reduction: Reduction, hero: Hero, strike: Strike) -> int:
        (amount, passed_by), scope = reduction, strike.wielded.scope
        if hero.amount(words.NO_REDUCTION, scope) > 0:
            return 0
        if not words_of(passed_by) - {"nothing"}:
            return max(0, amount - hero.amount(words.FULL_PENETRATION, scope))
        if passes(passed_by, self._nature(hero, strike)):
            return 0
        return max(0, amount - hero.amount(words.PENETRATION, scope))

    def _nature(self, hero: Hero, strike: Strike) -> frozenset[str]:
        """Enhancement from a spell or from a launcher makes an attack magic, and no more."""
        wielded, plus = strike.wielded, target_rules.enhancement_of(hero, strike, with_spells=False)
        if wielded.weapon.style == "ranged":
            plus = wielded.ammunition.enhancement if wielded.ammunition else 0
        material = (wielded.ammunition or wielded.weapon).material or ""
        said = (
            wielded.weapon.hit.damage_type,
            self._materials.get(material, ""),
            *(what for least, what in self._enhanced.items() if plus >= least),
            *(what for flag, what in words.COUNTS_AS.items() if hero.amount(flag, wielded.scope)),
        )
        return target_rules.nature_of(hero, strike) | words_of(" ".join(said))


def _blow_and_others(
    strike: Strike, request: RollRequest, parts: Mapping[str, Expression]
) -> tuple[list[Expression], list[Expression]]:
    """Damage reduction meets the blow as a whole, but neither energy nor a spell."""
    blow: list[Expression] = []
    others: list[Expression] = []
    for kind, damage in parts.items():
        kinds = words_of(kind)
        is_blow = not kinds & ENERGIES and _is_solid(strike, kinds)
        (blow if is_blow else others).append(_resisted(request.foe, kinds, damage))
    return (others, []) if request.passes_no_reduction and not blow else (blow, others)


def _is_solid(strike: Strike, kinds: frozenset[str]) -> bool:
    """Whether it is a weapon, or a stone or a blade that a spell sends against full AC."""
    weapon = strike.wielded.weapon
    is_hurled = not (weapon.aim.touch or strike.is_unerring) and bool(kinds & PHYSICAL)
    return weapon.style != "spell" or is_hurled


def _resisted(foe: Foe, kinds: frozenset[str], damage: Expression) -> Expression:
    """A weapon that deals two types is stopped only by what stops both."""
    kinds -= {"and", "or", "energy"}
    if kinds and kinds <= words_of(foe.immune):
        return Number(0)
    if kinds & words_of(foe.vulnerable):
        damage = half_of(times(3, damage))
    amounts = _resistances(foe.resists)
    return lessened(damage, min((amounts.get(kind, 0) for kind in kinds), default=0))


def _resistances(text: str) -> dict[str, int]:
    """Reads text such as "acid 5, cold and fire 10", or "10 fire"."""
    pieces = re.split(r"(\d{1,9})", text[:1_000])
    names, amounts = [words_of(each) for each in pieces[::2]], pieces[1::2]
    if names[0] and names[-1]:
        raise RulesError(f"the target resists {quoted(text)}: say how much, as in fire 10")
    pairs = zip(names if names[0] else names[1:], amounts, strict=False)
    return {kind: int(amount) for kinds, amount in pairs for kind in kinds}
