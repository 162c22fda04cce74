"""Families of stats that a player names: things that run out, and protections from damage."""

from functools import lru_cache, partial

from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.stacking import best_of
from gambeson_rules.engine.stat_rules import FEET, SIGNED, Family, Group, Notation, StatRule
from gambeson_rules.engine.tally import Tally
from gambeson_rules.text import capitalized, key, spaced


def _sum(target: str, hero: Hero) -> Tally:
    return hero.total(target)


def _best(target: str, hero: Hero) -> Tally:
    return best_of(hero.bonuses(target), "two of one kind do not stack")


def family(
    prefix: str,
    label: str,
    group: Group,
    *examples: str,
    form: Notation = Notation.PLAIN,
    rolled: bool = False,
    stacks: bool = True,
) -> dict[str, Family]:
    """`label` has {} for the member's name."""

    @lru_cache(maxsize=1024)
    def rule(name: str) -> StatRule:
        target, title = f"{prefix}.{name}", label.format(spaced(name))
        title = title.replace(" level 0", " cantrips") if group == "inner" else title
        work = partial(_sum if stacks and group != "protection" else _best, key(target))
        return StatRule(target, capitalized(title), work, group, form, rolled)

    return {prefix: Family(rule, examples)}


OTHER_SPEEDS = family("moves", "{} speed", "other", "fly", form=FEET, stacks=False)
LENT_LISTS = family("learns", "Spells to pick: {}", "inner", "cleric level 0")
OWN = {
    **family("uses", "{}", "uses", "Uses a day"),
    **family("charges", "{}", "uses", "Charges"),
    **family("stat", "{}", "other", "Sanity"),
    **family("roll", "{}", "other", "Luck", form=SIGNED, rolled=True),
}
"""What a player can invent in any game."""
SLOTS = family("slots", "{} slots", "slots", "level 1")
IMMUNITIES = family("immune", "Immune to {}", "protection", "fire", form=Notation.YES)
VULNERABILITIES = family("vulnerable", "Vulnerable to {}", "protection", "fire", form=Notation.YES)
