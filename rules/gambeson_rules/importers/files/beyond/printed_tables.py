"""The PDF's tables: equipment, attacks and spells."""

import re
from itertools import islice

from gambeson_rules.character.features import ALWAYS_PREPARED, AT_WILL, RITUAL_ONLY
from gambeson_rules.importers.files.beyond import codes
from gambeson_rules.importers.files.beyond.items import aliases_of
from gambeson_rules.importers.files.beyond.printed import Printed, number_in
from gambeson_rules.importers.files.values import spell_aliases
from gambeson_rules.importers.record import Attack, Damage
from gambeson_rules.importers.stated import Fields, Kind, Thing
from gambeson_rules.text import key, plain_signs

_ATTACK_ROWS = 6
_MOST_ROWS = 1_000
_DAMAGE = re.compile(r"(\d\d?d\d\d?)(?: ?([-+]) ?(\d\d?))? ?(\w*)")
_PROPERTIES = ("simple", "martial", "finesse", "light", "heavy", "reach", "loading", "thrown")
_BARE_HANDS = ("Unarmed Strike", "Flurry of Blows")
_RITUAL_BOOKS = ("Ritual Caster", "Book of Ancient Secrets")
_TIMES = {"1A": "action", "1BA": "bonus_action", "1R": "reaction"}
_COLUMNS = ("prepared", "savehit", "castingtime", "range", "components", "duration", "notes")
"""An early export has these without "spell" before them."""


def items_of(printed: Printed, spells: list[Thing]) -> list[Thing]:
    """What is attuned comes first, since the first of its kind is taken to be in use."""
    items = _piles(printed, "attuned")
    items |= {name: each for name, each in _piles(printed, "eq").items() if name not in items}
    for row in range(1, _ATTACK_ROWS + 1):
        name = " ".join(printed.text(f"wpnname{row}" if row > 1 else "wpnname")[:200].split())
        bonus = printed.number(f"wpn{row}atkbonus")
        damage = _DAMAGE.match(plain_signs(printed.text(f"wpn{row}damage")))
        if bonus is None or not damage or name in (*_BARE_HANDS, *(e.name for e in spells)):
            continue
        unlisted = Thing(Kind.ITEM, name or "Attack", aliases=aliases_of(name))
        if not (weapon := items.setdefault(name, unlisted)).attack:
            _arm(weapon, bonus, damage, printed.text(f"wpnnotes{row}").lower())
    return list(items.values())


def _piles(printed: Printed, table: str) -> dict[str, Thing]:
    """By name, since two handaxes have a row each."""
    piles: dict[str, Thing] = {}
    rows = (row for row in printed.rows(table) if f"{table}name" in row)
    for item in (_item(row, table) for row in islice(rows, _MOST_ROWS)):
        if (pile := piles.setdefault(item.name, item)) is not item:
            pile.state["quantity"] += item.state["quantity"]
    return piles


def _item(row: dict[str, str], table: str) -> Thing:
    name, count = row[f"{table}name"], max(1, number_in(row.get(f"{table}qty", "")) or 1)
    pounds = re.match(r"\d{1,6}(?:\.\d{1,6})?", row.get(f"{table}weight", ""))
    rules: Fields = {"weight": float(pounds[0]) / count} if pounds else {}
    if plus := re.search(r"\+(\d)\b", name):
        rules["enhancement"] = int(plus[1])
    thing = Thing(Kind.ITEM, name, "", rules, {"quantity": count}, aliases_of(name))
    thing.base, thing.attuned = _base(name), table == "attuned"
    return thing


def _base(name: str) -> str:
    """What "Smoldering Armor, Studded Leather" or "Shield of the Deep" may be made from."""
    head, _, tail = re.sub(r",? ?\+\d\b", "", name).partition(", ")
    return tail or head.partition(" of ")[0].rpartition(" ")[2]


def _arm(weapon: Thing, bonus: int, damage: re.Match[str], notes: str) -> None:
    """The notes are such as "Martial, Ammunition, Heavy, Range (150/600)"."""
    extra = int(f"{damage[2]}{damage[3]}") if damage[2] else 0
    weapon.attack = Attack(weapon.name, (bonus,), Damage(damage[1], extra))
    words = set(re.findall(r"[-a-z]+", notes))
    weapon.rules |= {
        "kind": "weapon",
        "damage": damage[1],
        "hit": {"damage_type": damage[4].lower()},
        "tags": [each for each in _PROPERTIES if each in words],
        "two_handed": "two-handed" in words,
    }
    weapon.rules |= {"style": "ranged"} if "ammunition" in words else {}
    if distances := re.search(r"\((\d{1,4})/(\d{1,4})\)", notes):
        weapon.rules["range"] = [int(distances[1]), int(distances[2])]


def spells_of(printed: Printed, classes: list[Thing]) -> list[Thing]:
    """Each goes among its class's parts too. One that a feat or a race gives is in no class."""
    by_name = {key(each.name): each for each in classes}
    found: dict[str, Thing] = {}
    level = 0
    for row in printed.rows("spell", "source", *_COLUMNS):
        cells = {name.removeprefix("spell"): text for name, text in row.items()}
        name = re.sub(r" ?\[\w\]", "", cells.get("name", ""))
        heading = cells.get("header") or (name if name.startswith("===") else "")
        if heading:
            level = min(9, abs(number_in(heading.strip("= ")) or 0))
        elif name and name not in found and len(found) < _MOST_ROWS:
            spell = found[name] = _spell(name, level, cells)
            source = row.get("spellsource", "")
            caster = by_name.get(key(source.partition(" (")[0]))
            if (source and not caster) or "always" in source.lower():
                spell.state |= _granted(cells.get("notes", ""), source)
            spell.prepared = int(cells.get("prepared") == "P" and "tags" not in spell.state)
            if caster:
                caster.parts.append(spell)
    return list(found.values())


def _spell(name: str, level: int, cells: dict[str, str]) -> Thing:
    facts = {"casting_time": "castingtime", "range": "range", "components": "components"}
    lasts, roll = cells.get("duration", ""), cells.get("savehit", "").lower()
    rules: Fields = {
        "casting": {"spell_level": level},
        "timing": {
            "action": _TIMES.get(cells.get("castingtime", "").partition(" ")[0]),
            "concentration": "concentration" in lasts.lower(),
        },
        "spell": {field: cells.get(cell, "") for field, cell in facts.items()} | {"lasts": lasts},
    }
    rules["spell"]["ritual"] = "[R]" in cells["name"]
    if roll[:3] in codes.ABILITY_IDS.values():
        rules["impact"] = {"save": roll[:3].capitalize()}
    elif roll.startswith("+"):
        rules["impact"] = {
            "attack": "melee" if "touch" in cells.get("range", "").lower() else "ranged"
        }
    return Thing(Kind.SPELL, name, rules=rules, aliases=spell_aliases(name))


def _granted(notes: str, source: str) -> Fields:
    state: Fields = {"tags": [ALWAYS_PREPARED, *[RITUAL_ONLY] * source.startswith(_RITUAL_BOOKS)]}
    if uses := re.search(r"\b(\d\d?)/([LS])R", notes):
        renews = "short_uses" if uses[2] == "S" else "uses"
        state["uses"] = {"count": int(uses[1]), "renews": renews}
    elif "at will" in notes.lower():
        state["tags"] = [ALWAYS_PREPARED, AT_WILL]
    return state
