"""What a player types for damage or healing: "2d6 + 3 magic slashing", "heal 5"."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Literal, NamedTuple

from gambeson_rules.character.editing import Change
from gambeson_rules.dice.faces import Faces
from gambeson_rules.dice.formula import parse_dice
from gambeson_rules.dice.roller import Roll, roll
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.errors import RulesError
from gambeson_rules.text import key, plain_signs
from gambeson_rules.upkeep.health import Blow, Health, as_received, words_of

Verb = Literal["Damage", "Heal", "Temp"]
_VERBS: dict[Verb, str] = {
    "Temp": r"temp(?:orary)?|thp",
    "Heal": r"heal(?:s|ed|ing)?|cure",
    "Damage": r"damage|dmg",
}
_ALONE = "(?<![a-z])(?:{})(?![a-z])"
_NO_TYPE = _ALONE.format("|".join([*_VERBS.values(), "take", "hp", "hit points?"]))
_BETWEEN_TYPES = r"(?i)(?<=[^\W\d_]{3})(?:[ +,&]+(?:and|plus)\b)?[ +,&]+(?=\d|d\d)"


class Harm(NamedTuple):
    dice: str
    words: frozenset[str]
    """Its type."""
    ability: str | None = None
    """The one that it harms in place of hit points, as in "4 str"."""

    @property
    def kind(self) -> str:
        """Such as "Str" or "fire"."""
        return self.ability.capitalize() if self.ability else " ".join(sorted(self.words))

    @staticmethod
    def read_all(text: str, abilities: Mapping[str, str]) -> list["Harm"]:
        """Reads one hit, such as "10 slashing + 8 fire". In "2d6 fire + 3", all is fire."""
        plain = " ".join(re.sub(r"[\[\]]", " ", text.lower()).split())
        parts = re.split(_BETWEEN_TYPES, re.sub(f"^(?:{_NO_TYPE} ?)+", "", plain), maxsplit=20)
        harms = [Harm.read(re.sub(_NO_TYPE, "", part).strip()) for part in parts]
        if len(harms) > 1 and not harms[-1].words:
            harms[-1] = harms[-1]._replace(words=harms[-2].words)
        return [each._replace(ability=_ability_in(each.words, abilities)) for each in harms]

    @staticmethod
    def read(text: str) -> "Harm":
        kind = re.search(r"(?<=[\d)%\]\s])[^\W\d_]{3,}[^\d()\[\]]*$", text[:1_000])
        if not kind:
            return Harm(text, frozenset())
        words = words_of(re.sub(r"\bnon[- ]", "non", plain_signs(kind[0])))
        return Harm(text[: kind.start()], words)


def _ability_in(words: frozenset[str], abilities: Mapping[str, str]) -> str | None:
    return next((code for code, name in abilities.items() if words & {code, key(name)}), None)


def verb_in(text: str, abilities: Mapping[str, str]) -> Verb | None:
    """What the words ask for, if they say. A plus sign before a bare amount heals."""
    said = (verb for verb, words in _VERBS.items() if re.search(_ALONE.format(words), text.lower()))
    verb = next(said, None)
    if any(harm.words and not harm.ability for harm in Harm.read_all(text, abilities)):
        if verb in ("Heal", "Temp"):
            raise RulesError("that could be damage or healing: leave out the type to heal")
        return verb
    return verb or ("Heal" if text.lstrip().startswith("+") else None)


def applied(
    verb: Verb, text: str, sheet: Sheet, health: Health, dice: Faces
) -> tuple[Change, list[Roll], list[Blow]]:
    """The change to hit points, the dice that were rolled for it, and any damage that it deals."""
    if not sheet.max_hp:
        raise RulesError(f"{sheet.hero.book.title} has no hit points")
    harms = Harm.read_all(text, sheet.hero.book.abilities)
    amounts = [parse_dice(harm.dice) for harm in harms]
    rolls = [roll(as_received(sheet, each) if verb == "Heal" else each, dice) for each in amounts]
    # A player may well type damage as -7.
    totals = [max(0, each.total) if each.pools else abs(each.total) for each in rolls]
    blows: list[Blow] = []
    if any(each.ability for each in harms):
        change = _abilities_harmed(verb, harms, totals, sheet, health)
    elif verb == "Damage":
        blows += zip(totals, (each.words for each in harms), strict=True)
        change = health.damaged(sheet, *blows)
    else:
        change = (health.healed if verb == "Heal" else health.bolstered)(sheet, sum(totals))
    return change, [each for each in rolls if each.pools], blows


def _abilities_harmed(
    verb: Verb, harms: list[Harm], totals: list[int], sheet: Sheet, health: Health
) -> Change:
    if not health.has_ability_damage:
        raise RulesError("this game has no ability damage: add a feature that lowers the score")
    if verb == "Temp" or not all(each.ability for each in harms):
        raise RulesError("enter ability damage apart from hit points")
    damage = Counter(sheet.character.ability_damage)
    for harm, total in zip(harms, totals, strict=True):
        damage[str(harm.ability)] += total if verb == "Damage" else -total
    amounts = " and ".join(f"{n} {each.kind}" for each, n in zip(harms, totals, strict=True))
    name = f"{'Take' if verb == 'Damage' else 'Heal'} {amounts} damage"
    return Change(name, {("ability_damage",): dict(+damage)})
