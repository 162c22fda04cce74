"""The damage of an attack, as any game prints it."""

import re

from gambeson_rules.importers.attack import Damage, Rider

PHYSICAL = ("bludgeoning", "piercing", "slashing")
ENERGIES = (
    *("acid", "cold", "electricity", "fire", "force", "lightning", "necrotic", "poison"),
    *("psychic", "radiant", "sonic", "thunder", "negative energy", "positive energy"),
)
_MOST_RIDERS = 5
_LONGEST = 600
_DAMAGE = re.compile(r"(\d{1,3}d[1-9]\d{0,2}|\d{1,3}\b)")
_BONUS = re.compile(r"((?:\+\dd\d\d?)?) ?([-+] ?\d{1,3})(?![\dd])")
_THREAT = re.compile(r"(?:[/,;]| crit\w*) ?(1\d) ?- ?20")
_MULTIPLIER = re.compile(r"(?:[/,; ]|20) ?x ?([2-9])(?!\d)")
_TYPE = "|".join((*ENERGIES, *PHYSICAL, "holy", "unholy", "nonlethal", "precision", "electrical"))
_RIDER = re.compile(
    r"(?:\bplus |\band |\+ ?)(?:an (?:additional|extra) )?(?:\d{1,3} \()?"
    r"(?P<amount>\d{1,3}d[1-9]\d?(?: ?[-+] ?\d{1,2}\b(?!d))?|\d{1,2}\b)\)?(?: points? of)?"
    rf"(?: ?[(\[]?(?P<type>{_TYPE})\b[)\]]?)?(?: damage)?"
    r"(?: (?P<situation>(?:vs\.?|against|if|when|while|on an?) "
    r"(?:(?! plus | and \d)[^,;./]){1,80}))?"
    r"(?= ?(?:$|[-+,;./(]|(?:and|plus|or)\b))"
)


def read_damage(text: str) -> Damage:
    text = text.lower().strip()
    if not (dice := _DAMAGE.match(text)):
        return Damage()
    rest, bonus = text[dice.end() :], 0
    if added := _BONUS.match(rest):
        rest, bonus = rest[added.end() :], int(added[2].replace(" ", ""))
    threat, multiplier = _THREAT.search(text), _MULTIPLIER.search(text)
    critical = [threat and f"{threat[1]}-20", multiplier and f"x{multiplier[1]}"]
    type = re.match(rf",? ({_TYPE})\b", rest)
    riders = (*read_riders(added[1] if added else ""), *read_riders(rest))
    return Damage(dice[1], bonus, "/".join(filter(None, critical)), riders, type[1] if type else "")


def read_riders(text: str) -> tuple[Rider, ...]:
    """Dice of bleeding or of ability damage are no part of the blow, and stay in its remark."""
    riders = (
        Rider(
            found["amount"].replace(" ", ""),
            (found["type"] or "").replace("electrical", "electricity"),
            re.sub(r"^vs\.?", "against", found["situation"] or "").strip(),
        )
        for found in _RIDER.finditer(text[:_LONGEST])
        if found["type"] or "d" in found["amount"]
    )
    return tuple(riders)[:_MOST_RIDERS]
