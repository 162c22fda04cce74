"""What a power asks each time that it is used: which weapon or option, and which extras."""

from collections.abc import Collection
from typing import NamedTuple

from gambeson_rules.character.features import Feature
from gambeson_rules.engine.effect_index import Granted
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.tally import line
from gambeson_rules.engine.wielding import weapons_and_hands
from gambeson_rules.errors import Path
from gambeson_rules.text import key


class Extra(NamedTuple):
    """Something that part of a power's strength can buy, as keen is bought for a blade."""

    name: str
    takes: int


def answers(hero: Hero, power: Feature) -> dict[str, str]:
    """The label of each answer, with the last one given first."""
    found: dict[str, str] = {}
    if power.asks == "weapon":
        found = {each.weapon.title: each.weapon.title for each in weapons_and_hands(hero)}
    elif power.asks == "ability":
        found = dict(hero.book.abilities)
    elif power.asks == "skill":
        found = {name: rule.label for name, rule in hero.rules.items() if rule.group == "skill"}
    elif power.asks == "option":
        found = {e.option: e.option for e in power.effects if e.option and e.takes is None}
    return dict(sorted(found.items(), key=lambda each: each[0] != power.choice))


def extras_on_offer(hero: Hero, path: Path, power: Feature) -> tuple[Extra, ...]:
    """Lists the extras that the power's points can pay for, and whose condition holds."""
    points, found = hero.own_number(power, path, "cost", "points"), []
    for effect in power.effects:
        if effect.takes is not None and effect.takes <= points:
            when = hero.worked_out(effect.when or 1, path, granted=Granted(effect, power, path))
            found += [Extra(effect.option, effect.takes)] if line("", when).counted else []
    return tuple(dict.fromkeys(found))


def with_extras(power: Feature, names: Collection[str]) -> Feature:
    return power.updated(running={"extras": tuple(map(key, names))})


def overspending(hero: Hero, path: Path, power: Feature) -> str:
    """A warning, if its extras take more than it has."""
    points = hero.own_number(power, path, "cost", "points")
    if power.extras_taken <= points:
        return ""
    return f"Those take {power.extras_taken}, and {power.name} has only {points} to give."
