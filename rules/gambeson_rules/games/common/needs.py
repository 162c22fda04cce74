"""Prerequisites, as a book lists them: "Str 13, Power Attack, Ride 1 rank, base attack +1"."""

import re
from collections.abc import Iterator
from functools import lru_cache

from gambeson_rules.character.values import ABILITIES
from gambeson_rules.engine.hero import Hero
from gambeson_rules.text import key, plain_signs

_ABILITIES = {key(name): code for code, name in ABILITIES.items()}


def warnings(hero: Hero) -> Iterator[str]:
    classes = hero.character.classes
    holders = [(each.title, each.needs) for _, each in hero.effects.features if not each.waived]
    holders += [(each.name, each.needs) for each in classes if len(classes) > 1]
    for title, needs in holders:
        if needs and (missing := unmet(hero, needs)):
            yield f"{title} needs {' and '.join(missing)}."


def unmet(hero: Hero, needs: str) -> list[str]:
    return [text for text, ways in _read(needs) if not any(_is_met(hero, way) for way in ways)]


@lru_cache(maxsize=1_024)
def _read(needs: str) -> list[tuple[str, list[str]]]:
    parts = (" ".join(part.split()).rstrip(".") for part in re.split("[,;]", needs[:1_000]))
    return [(part, re.split("(?i) or ", plain_signs(part))) for part in parts if part]


def _plain(name: str) -> str:
    return key(name.replace("(", " ").replace(")", " "))


def _names(hero: Hero) -> set[str]:
    features = [each for _, each in hero.effects.features]
    names = {_plain(each.title) for each in features} | {key(hero.character.race)}
    return names.union(*(each.references for each in features))


def _is_met(hero: Hero, need: str) -> bool:
    if _plain(need) in hero.once(_names):
        return True
    amount = re.fullmatch(r"(?i)(.*?) ?\+?(\d{1,4})\+?(?: ranks?)?", need)
    return _amount(hero, _plain(amount[1])) >= int(amount[2]) if amount else False


def _amount(hero: Hero, name: str) -> int:
    character, name = hero.character, _ABILITIES.get(name, name)
    if name in ("level", "character_level"):
        return hero.level
    if name == "caster_level":
        casters = character.casters()
        return max((c.caster_level_at(character.casting_level(c)) for c in casters), default=0)
    for stat, rule in hero.rules.items():
        if name.removesuffix("_bonus") in (stat, _plain(rule.label)):
            return character.ranks.get(stat, 0) if rule.group == "skill" else hero.value(stat)
    specialties = [n for stat, n in character.ranks.items() if stat.startswith(f"{name}.")]
    levels = [
        each.level for each in character.classes if key(each.name) == name.removesuffix("_level")
    ]
    return max(specialties + levels, default=0)
