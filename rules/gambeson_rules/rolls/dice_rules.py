"""Which way a game's dice are good, and how a roll that is no attack goes."""

from collections.abc import Callable

from gambeson_rules.engine.fields import Field
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.engine.stat import Stat
from gambeson_rules.engine.tally import Tally
from gambeson_rules.rolls import attack_steps, roll_fields
from gambeson_rules.rolls.plan import Edge, Outcome, Plan, Swing
from gambeson_rules.rolls.request import RollRequest


class DiceRules:
    """One die and a bonus, against a number. A game subclasses this where it differs."""

    sides = 20
    under = False
    """Whether low faces are good. The total is then the bonus less the die."""
    margin_decides = False
    """Whether an attack's total matters only by how far it is from the defence. One plan then
    gives the odds against every defence, which is several times as quick."""
    has_advantage = False
    has_second_rolls = False
    """Whether some features roll twice and keep one, though the game has no advantage."""

    @property
    def natural_field(self) -> Field:
        """What an enemy's die showed, as a path into an `Incoming`."""
        faces = {None: f"2–{self.sides - 1}", 1: "1", self.sides: str(self.sides)}
        return Field(("natural",), f"Their d{self.sides}", "choice", faces)

    def swing(self, bonus: Tally, judge: Callable[[int, int], Outcome], edge: Edge) -> Swing:
        """One throw of this game's die."""
        return Swing(bonus, judge, edge, self.sides, under=self.under)

    def beats(self, total: int, target: int) -> bool:
        return total >= target

    def natural_hit(self, hero: Hero, natural: int | None) -> bool | None:
        """Whether the die alone decides an attack, and which way."""
        return {1: self.under, self.sides: not self.under}.get(natural or 0)

    def hits(
        self, hero: Hero, natural: int | None, total: int | None, needed: int | None
    ) -> bool | None:
        """Whether an attack hits; None if that cannot be told. It serves both sides."""
        decided = self.natural_hit(hero, natural)
        if decided is not None or total is None or needed is None:
            return decided
        return self.beats(total, needed)

    def check_fields(self, stat: Stat) -> tuple[Field, ...]:
        asked = (roll_fields.against("DC"), roll_fields.MODIFIER)
        return (*asked, roll_fields.EDGE) if self.has_advantage else asked

    def check_plan(self, sheet: Sheet, stat: Stat, request: RollRequest) -> Plan:
        """The die and the stat, against a DC if there is one. Rolling under needs none."""
        dc = (request.at_dc(0) if self.under else request).against

        def judge(natural: int, total: int) -> Outcome:
            if (decided := self.natural_check(stat, natural)) is not None:
                return Outcome(
                    decided, f"{'success' if decided else 'failure'} on a natural {natural}"
                )
            if dc is None:
                return Outcome(None, "")
            return Outcome(True, "success") if self.beats(total, dc) else Outcome(False, "failure")

        bonus = attack_steps.with_modifier(sheet, stat.tally, request)
        ability = stat.rule.ability if stat.rule else None
        edge = self.edge(sheet.hero, ability, request).with_effects(bonus)
        return Plan(stat.label, (self.swing(bonus, judge, edge),), "" if dc is None else f"DC {dc}")

    def natural_check(self, stat: Stat, natural: int) -> bool | None:
        """Whether the die alone decides a roll of this stat, and which way."""
        return None

    def edge(self, hero: Hero, ability: str | None, request: RollRequest) -> Edge:
        """Advantage and disadvantage on a roll made with `ability`."""
        return Edge.chosen(request.edge)

    def edge_on(self, sheet: Sheet, stat: Stat) -> str:
        """Either "advantage" or "disadvantage", if a plain roll has one that nothing cancels."""
        if not (self.has_advantage and stat.rule and stat.rule.rolled):
            return ""
        return self.edge(sheet.hero, stat.rule.ability, RollRequest()).with_effects(stat.tally).net
