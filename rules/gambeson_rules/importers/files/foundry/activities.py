"""The ways to use an item. Old files have one, among the item's own fields."""

from dataclasses import dataclass, field
from typing import NamedTuple

from gambeson_rules.character.values import ABILITIES
from gambeson_rules.importers.files.foundry.documents import Item, formula_text
from gambeson_rules.importers.files.json_files import Node
from gambeson_rules.importers.files.values import ROUNDS

_ACTIONS = {"action": "action", "bonus": "bonus_action", "reaction": "reaction"}
_OLD_ATTACKS = {"mwak": "melee", "msak": "melee", "rwak": "ranged", "rsak": "ranged"}
_OLD_BLOWS = {"mwak": "melee", "rwak": "ranged"}
_MOST_ACTIVITIES = 20
_MOST_PARTS = 10
_CANTRIP_STEPS = "((@details.level + 1) / 6)"


class Roll(NamedTuple):
    formula: str
    """In Foundry's words."""
    type: str


@dataclass
class Activity:
    id: str = ""
    name: str = ""
    action: str | None = None
    rounds: int = 0
    concentration: bool = False
    attack: str | None = None
    attack_bonus: str = ""
    ability: str = ""
    rolls: list[Roll] = field(default_factory=list)
    save: str = ""
    dc: str = ""
    """Empty for the usual DC of a spell."""
    other_roll: str = ""
    pays_with: str | None = None
    """What names the item or resource whose uses it spends; empty for its own item."""
    amount: str = ""
    most: str = ""
    uses: Node = field(default_factory=Node)
    """Those that it has apart from its item's."""
    effect_ids: tuple[str, ...] = ()
    is_for_others: bool = False
    casts: Node = field(default_factory=Node)


def activities_of(item: Item) -> list[Activity]:
    if item.system["activities"].is_given:
        listed = (each for each in item.system["activities"] if each["type"].text != "forward")
        return [_new(item, each) for each in listed][:_MOST_ACTIVITIES]
    system = item.system
    is_used = system["activation"]["type"].text not in ("", "none") or system["actionType"]
    return [_old(item)] if is_used else []


def _new(item: Item, node: Node) -> Activity:
    def inherited(name: str) -> Node:
        """A spell's own fields hold, unless the activity overrides them."""
        return (
            item.system[name] if item.type == "spell" and not node[name]["override"] else node[name]
        )

    kind, paying = node["type"].text, node["consumption"]
    payers = (e for e in paying["targets"] if e["type"].text in ("itemUses", "attribute"))
    payer = next((each for each in payers if not each["value"].text.startswith("-")), Node())
    parts = [node["healing"]] if kind == "heal" else list(node["damage"]["parts"])[:_MOST_PARTS]
    saves = [each.text for each in node["save"]["ability"]] or [node["save"]["ability"].text]
    is_a_blow = node["attack"]["type"]["classification"].text in ("weapon", "unarmed")
    manner = node["attack"]["type"]["value"].text * is_a_blow
    affects = inherited("target")["affects"]["type"].text
    return Activity(
        node["_id"].text,
        node["name"].text,
        _action(inherited("activation")),
        _rounds(inherited("duration")),
        item.has("concentration") or bool(node["duration"]["concentration"]),
        attack=(node["attack"]["type"]["value"].text or _reach(item)) if kind == "attack" else None,
        attack_bonus=node["attack"]["bonus"].text,
        ability=node["attack"]["ability"].text
        or item.system["ability"].text
        or _bodily(item, manner),
        rolls=[new_roll(each, _steps(item)) for each in parts],
        save=_save(saves, halves=node["damage"]["onSave"].text == "half" and bool(parts)),
        dc=_dc(node["save"]["dc"]["calculation"].text, node["save"]["dc"]["formula"]),
        other_roll=node["roll"]["formula"].text,
        pays_with=payer["target"].text if payer else None,
        amount=payer["value"].text,
        most=(paying["scaling"]["max"].text or "@item.uses.max")
        * bool(paying["scaling"]["allowed"]),
        uses=node["uses"],
        effect_ids=tuple(each["_id"].text for each in node["effects"]),
        is_for_others=kind in ("attack", "save", "damage") or affects == "enemy",
        casts=node["spell"] if kind == "cast" else Node(),
    )


def _old(item: Item) -> Activity:
    system = item.system
    rolls = [
        Roll(*map(formula_text, [*part, Node(), Node()][:2])) for part in system["damage"]["parts"]
    ]
    rolls = [each for each in rolls if each.formula][:_MOST_PARTS]
    scaling, steps = system["scaling"], _steps(item)
    if rolls and steps and scaling["mode"].text in ("level", "cantrip"):
        more = scaling["formula"].text or rolls[0].formula * (scaling["mode"].text == "cantrip")
        rolls[0] = rolls[0]._replace(formula=rolls[0].formula + _times(steps, more))
    halves = bool(rolls) and "half" in system["description"]["value"].text
    payer = system["consume"]
    is_paid_by_another = payer["type"].text in ("charges", "attribute") and payer["target"].text
    attack, save = _OLD_ATTACKS.get(system["actionType"].text), system["save"]
    return Activity(
        action=_action(system["activation"]),
        rounds=_rounds(system["duration"]),
        concentration=item.has("concentration"),
        attack=attack,
        attack_bonus=(system["attack"]["bonus"] or system["attackBonus"]).text,
        ability=system["ability"].text
        or _bodily(item, _OLD_BLOWS.get(system["actionType"].text, "")),
        rolls=rolls,
        save=_save([save["ability"].text], halves=halves),
        dc=_dc(save["scaling"].text, save["dc"]),
        other_roll=system["formula"].text,
        pays_with=is_paid_by_another or "",
        amount=payer["amount"].text if is_paid_by_another else "",
        effect_ids=tuple(each.id for each in item.effects),
        is_for_others=bool(attack or save["ability"]) or system["target"]["type"].text == "enemy",
    )


def new_roll(part: Node, steps: str = "") -> Roll:
    """`steps` is how often its scaling applies."""
    type = next((each.text for each in part["types"]), "")
    number, faces, scaling = part["number"].number, part["denomination"].number, part["scaling"]
    steps = {"whole": steps, "half": steps and f"({steps} / 2)"}.get(scaling["mode"].text, "")
    if part["custom"]["enabled"]:
        formula = part["custom"]["formula"].text
    else:
        more = scaling["number"].number if steps else 0
        count = f"({number} + {more} * {steps})".replace(" 1 * ", " ") if more else number
        formula = " + ".join(
            filter(None, (f"{count}d{faces}" * bool(number and faces), part["bonus"].text))
        )
    return Roll(formula + (_times(steps, scaling["formula"].text) if steps else ""), type)


def _steps(item: Item) -> str:
    if item.type != "spell":
        return ""
    level = item.system["level"].number
    return f"(@item.level - {level})" if level else _CANTRIP_STEPS


def _times(steps: str, more: str) -> str:
    """Dice are rolled so many times, and not multiplied."""
    terms = []
    for term in filter(None, map(str.strip, more.split("+"))):
        number, _, faces = term.partition("d")
        is_dice = faces and number.isdecimal()
        terms.append(f" + ({number} * {steps})d{faces}" if is_dice else f" + {steps} * ({term})")
    return "".join(terms)


def _bodily(item: Item, manner: str) -> str:
    """The ability of a feature's weapon attack, such as a bite. A weapon's follows its kind."""
    return "" if item.type == "weapon" else {"melee": "str", "ranged": "dex"}.get(manner, "")


def _reach(item: Item) -> str:
    return "melee" if item.system["range"]["units"].text in ("touch", "self") else "ranged"


def _action(activation: Node) -> str | None:
    kind = activation["type"].text
    return _ACTIONS.get("reaction" if kind.startswith("reaction") else kind)


def _rounds(duration: Node) -> int:
    return max(0, duration["value"].number) * ROUNDS.get(duration["units"].text, 0)


def _save(abilities: list[str], *, halves: bool) -> str:
    names = "/".join(each.capitalize() for each in abilities if each in ABILITIES)
    return names and f"{names} {'half' if halves else 'negates'}"


def _dc(calculation: str, fixed: Node) -> str:
    if calculation in ABILITIES:
        return f"@abilities.{calculation}.dc"
    return "" if calculation.startswith("spell") else fixed.text
