"""What an item does, from its uses, activities and effects, for where the catalog lacks it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from gambeson_rules.character.feature_parts import ITEM
from gambeson_rules.character.features import Category
from gambeson_rules.character.values import ABILITIES
from gambeson_rules.importers.files.foundry.activities import Activity, Roll, activities_of
from gambeson_rules.importers.files.foundry.changes import translated
from gambeson_rules.importers.files.foundry.documents import PHYSICAL, ActiveEffect, Item
from gambeson_rules.importers.files.foundry.formulas import UNREADABLE, Formulas
from gambeson_rules.importers.files.foundry.words import name_of
from gambeson_rules.importers.files.json_files import Node
from gambeson_rules.importers.stated import Fields, Kind, Thing
from gambeson_rules.text import key

_MENDING = {"healing": "heals", "temphp": "temporary"}
_DAILY = ("lr", "day", "dawn", "dusk")


class Rules:
    """Reads one actor's items, which refer to each other."""

    def __init__(self, items: Sequence[Item], resources: Node) -> None:
        self.formulas = Formulas(items)
        self._resources = resources
        self._payers = {
            name: each
            for each in items
            for name in (each.id, each.identifier, each.flags["sourceId"].text)
            if name
        }

    def add_to(self, thing: Thing, item: Item, ways: Sequence[Activity] | None = None) -> None:
        """What is always on stays with `thing`. Each way to use it is a part, unless it is all."""
        lasting = [each for each in item.effects if is_lasting(each)]
        effects, thing.left_out = translated(lasting, self.formulas)
        uses = self.uses(thing, item.system["uses"]) if not is_used_up(item) else {}
        ways = activities_of(item) if ways is None else ways
        parts = [each for each in self._ways(item, ways, bool(uses)) if each.rules]
        thing.rules["effects"] = [*thing.rules.get("effects", ()), *effects]
        thing.left_out += (name for each in parts for name in each.left_out)
        if len(parts) == 1 and not effects and item.type not in PHYSICAL:
            (only,) = parts
            thing.rules |= uses | only.rules
            thing.spent = max(thing.spent, only.spent)
            return
        if len(parts) == 1 and item.type in PHYSICAL and not uses:
            parts[0].name = item.name
        counter = uses and uses | {"cost": {"paid": "tick"}}
        if item.type not in PHYSICAL:
            thing.rules |= counter
        elif counter:
            thing.parts.append(Thing(Kind.ACTION, item.name, rules=counter))
        thing.parts += parts

    def uses(self, thing: Thing, uses: Node) -> Fields:
        """Also tells `thing` how many are gone."""
        if not (count := self.formulas.read(uses["max"].text)):
            return {}
        if uses["spent"].is_given:
            thing.spent = max(0, uses["spent"].number)
        elif uses["value"].is_given:
            thing.left = max(0, uses["value"].number)
        fields = {"count": count, "renews": _renewal(uses)}
        formulas = [
            uses["recovery"].text,
            *(e["formula"].text for e in uses["recovery"] if _is_rolled(e)),
        ]
        if fields["renews"] == "charges" and any(formulas):
            fields["regains"] = self.formulas.read(max(formulas))
        return {"uses": fields}

    def _ways(self, item: Item, ways: Sequence[Activity], has_uses: bool) -> Iterator[Thing]:
        passing = [e for e in item.effects if not is_lasting(e) and e.changes]
        for way in ways:
            own = [e for e in passing if e.id in way.effect_ids]
            passing = [e for e in passing if e not in own]
            own = [
                e for e in own if not way.is_for_others or (e.transfers and item.type != "spell")
            ]
            if len(own) > 1 and item.type != "spell":  # each is another choice
                yield from (self._way(item, replace(way, name=e.name), [e], has_uses) for e in own)
            else:
                yield self._way(item, way, own[:1], has_uses)
        for each in passing if item.type != "spell" else ():
            if each.transfers:
                yield self._way(item, Activity(name=each.name), [each], has_uses)

    def _way(self, item: Item, way: Activity, own: list[ActiveEffect], has_uses: bool) -> Thing:
        label = name_of(Node(way.name), "Use")
        part = Thing(Kind.ACTION, f"{item.name}: {label if label != item.name else 'Use'}")
        effects, part.left_out = translated(own, self.formulas)
        rules = self.uses(part, way.uses) or self.cost(item, way, has_uses)
        impact = self._impact(item, way)
        rounds = way.rounds or max((each.rounds for each in own), default=0)
        timing = {"action": way.action, "duration": rounds, "concentration": way.concentration}
        timing["spent_by"] = next((each.spent_by for each in own), None)
        timing = {name: value for name, value in timing.items() if value}
        is_a_chore = item.type in PHYSICAL and not (effects or impact or has_uses)
        if (effects or impact or rules or timing) and not (is_a_chore and not rules.get("uses")):
            part.rules = rules | {"effects": effects, "impact": impact, "timing": timing}
            if way.attack and way.ability in ABILITIES:
                part.rules |= {"delivery": {"ability": way.ability}}
            if item.type != "spell" and (effects or not impact):
                part.rules |= {"category": Category.STANCE}
            part.state = {"active": True} if effects and own[0].is_on and item.is_running else {}
        return part

    def cost(self, item: Item, way: Activity, has_uses: bool) -> Fields:
        if way.pays_with is None or item.type == "spell":
            return {}
        if way.pays_with.startswith("resources."):
            pool = f"uses.{name_of(self._resources[way.pays_with.split('.')[1]]['label'])}"
        elif way.pays_with:
            named = way.pays_with.rpartition(".")[2].rpartition(":")[2]
            payers = (self._payers.get(each) for each in (way.pays_with, named, key(named)))
            payer = next(filter(None, payers), None)
            pool = _pool(payer) if payer else ""
        else:
            pool = ITEM if is_used_up(item) else _pool(item) * has_uses
        cost = {"pool": pool, "amount": "" if way.amount == "1" else self.formulas.read(way.amount)}
        if way.most:
            most = self.formulas.read(item.system["uses"]["max"].text) or "1"
            names = {"item_uses_max": most, "item_uses_value": most, "item_uses_spent": "0"}
            cost = {"pool": pool, "most": self.formulas.read(way.most, **names)}
        return {"cost": cost} if pool else {}

    def _impact(self, item: Item, way: Activity) -> Fields:
        modifier = way.ability if way.ability in ABILITIES else "casting"
        impact: Fields = {"attack": way.attack, "save": way.save}
        if way.save:
            usual = "" if item.type == "spell" else "save_dc"
            impact["dc"] = self.formulas.read(way.dc) or usual
        for kind, name in _MENDING.items():
            impact[name] = self.summed([e for e in way.rolls if e.type == kind], modifier)
        harms = [each for each in way.rolls if each.type not in _MENDING]
        impact["damage"] = self.summed(harms, modifier)
        impact["damage_type"] = harms[0].type if impact["damage"] else ""
        impact["also_rolls"] = "" if way.rolls else self.formulas.read(way.other_roll, mod=modifier)
        return {name: value for name, value in impact.items() if value}

    def summed(self, rolls: Sequence[Roll], modifier: str, type: str | None = None) -> str:
        """What is not of the first roll's `type` is labelled with its own."""
        type = rolls[0].type if rolls and type is None else type
        terms = []
        for each in rolls:
            if formula := self.formulas.read(each.formula, mod=modifier):
                is_labelled = each.type in (type, "") or "[" in formula or not each.type.isalpha()
                term = formula if formula.isalnum() else f"({formula})"
                terms.append(formula if is_labelled else f"{term}[{each.type}]")
        return " + ".join(terms)


def leave_out_unreadable(thing: Thing) -> None:
    """Takes out each field and effect whose formula could not be read, and notes that it did."""

    def sifted(fields: Fields) -> Fields:
        kept: Fields = {name: sifted(v) if isinstance(v, dict) else v for name, v in fields.items()}
        if "effects" in fields:
            kept["effects"] = [e for e in fields["effects"] if is_readable(e["value"])]
        return {name: value for name, value in kept.items() if is_readable(value)}

    def is_readable(value: object) -> bool:
        return not (isinstance(value, str) and UNREADABLE in value)

    rules, state = sifted(thing.rules), sifted(thing.state)
    if (rules, state) != (thing.rules, thing.state):
        thing.rules, thing.state, thing.left_out = rules, state, [*thing.left_out, "a formula"]
    for part in thing.parts:
        leave_out_unreadable(part)


def is_lasting(effect: ActiveEffect) -> bool:
    return effect.is_on and effect.transfers and not (effect.rounds or effect.spent_by)


def is_used_up(item: Item) -> bool:
    """As a potion is, whose one use is the item itself."""
    uses = item.system["uses"]
    return item.type == "consumable" and uses["max"].text in ("", "0", "1") and not uses["recovery"]


def _pool(item: Item) -> str:
    return f"{_renewal(item.system['uses'])}.{item.name}"


def _is_rolled(recovery: Node) -> bool:
    return recovery["type"].text == "formula"


def _renewal(uses: Node) -> str:
    whole = (each["period"].text for each in uses["recovery"] if not _is_rolled(each))
    periods = {*whole, "" if uses["recovery"].text else uses["per"].text}
    if "sr" in periods or not periods.isdisjoint(("turn", "turnStart", "initiative")):
        return "short_uses"
    return "charges" if periods.isdisjoint(_DAILY) else "uses"
