"""One number of a sheet, with its working."""

from typing import NamedTuple

from gambeson_rules.character.prepared import SpellRoom
from gambeson_rules.dice.expression import Expression
from gambeson_rules.dice.printing import bare_dice
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.stat_rules import RUNS_OUT, Group, Notation, StatRule
from gambeson_rules.engine.tally import Amount, Tally
from gambeson_rules.errors import Path
from gambeson_rules.text import key
from gambeson_rules.units import in_metric


def with_dice(figure: str, dice: tuple[Expression, ...]) -> str:
    """Such as "+8+1d4"."""
    terms = map(bare_dice, dice)
    return figure + "".join(term if term.startswith("-") else f"+{term}" for term in terms)


class Stat(NamedTuple):
    """A number, ready to show and to explain."""

    name: str
    label: str
    text: str
    tally: Tally
    override: Path = ()
    """Where the character holds the player's own value for it, if it can have one."""
    rule: StatRule | None = None
    entry: Path = ()
    """The weapon or spell that it belongs to, whose card goes with its explanation."""
    form: Notation = Notation.PLAIN

    @property
    def value(self) -> int:
        return self.tally.value

    @property
    def group(self) -> Group:
        return self.rule.group if self.rule else "inner"

    @property
    def family(self) -> str:
        return self.rule.family if self.rule else ""

    @property
    def member(self) -> str:
        return self.rule.member if self.rule else ""

    @property
    def room(self) -> SpellRoom:
        """For a stat that counts spell slots, or spells known or prepared."""
        return SpellRoom.named(self.name)

    @property
    def runs_out(self) -> bool:
        return self.group in RUNS_OUT

    @property
    def short_label(self) -> str:
        return (self.rule and self.rule.short_label) or self.label

    def is_improved_by(self, change: Amount) -> bool:
        return (change > 0) != bool(self.rule and self.rule.lower_is_better)

    @staticmethod
    def of(hero: Hero, rule: StatRule) -> "Stat":
        name = key(rule.name)
        tally = hero.stat(name)
        text = with_dice(rule.form.format(tally.value), tally.dice)
        if rule.names:
            text = rule.names[max(0, min(tally.value, len(rule.names) - 1))]
        elif hero.is_metric and rule.form.unit:
            text = in_metric(text)
        lacking = rule.lacking and rule.name not in hero.character.overrides and rule.lacking(hero)
        if lacking or hero.character.absent.get(rule.name):
            text = "—"
        override = () if rule.derived else ("overrides", name)
        return Stat(rule.name, rule.label, text, tally, override, rule, form=rule.form)
