"""Spells, whether the character's own or an item's."""

from gambeson_rules.character.features import ALWAYS_PREPARED, AT_WILL, RITUAL_ONLY
from gambeson_rules.importers.files.foundry.activities import activities_of
from gambeson_rules.importers.files.foundry.documents import Item
from gambeson_rules.importers.files.foundry.rules import Rules
from gambeson_rules.importers.files.foundry.words import SCHOOLS
from gambeson_rules.importers.files.json_files import Node
from gambeson_rules.importers.files.values import spell_aliases
from gambeson_rules.importers.files.worded_rules import ride_on_hits
from gambeson_rules.importers.stated import Fields, Kind, Thing
from gambeson_rules.text import plural

_COMPONENTS = {"vocal": "V", "somatic": "S", "material": "M"}
_TIMES = {
    "inst": "Instantaneous",
    "perm": "Permanent",
    "disp": "Until dispelled",
    "spec": "Special",
}
_RANGES = {"self": "Self", "touch": "Touch", "any": "Unlimited", "spec": "Special"}
_ALWAYS = 2
_HIGHEST = 9


def spell(item: Item, rules: Rules) -> Thing:
    system, old = item.system, item.system["preparation"]
    thing = Thing(Kind.SPELL, item.name, item.text, aliases=spell_aliases(item.name))
    ways = activities_of(item)
    rolled = [each for each in ways if each.rolls or each.attack]
    rules.add_to(thing, item, (rolled or ways)[:1])
    uses = thing.rules.pop("uses", None)
    thing.rules.pop("cost", None)
    thing.parts = []
    level = max(0, min(_HIGHEST, system["level"].number))
    thing.rules |= {"spell": _facts(item), "casting": {"spell_level": level}}
    ride_on_hits(thing)
    method = system["method"].text or old["mode"].text
    is_slotless = method in ("innate", "atwill")
    if uses:
        thing.state |= {"uses": uses, "cost": {"or_slot": not is_slotless and level > 0}}
    if level and method == "ritual":
        thing.state["tags"] = [ALWAYS_PREPARED, RITUAL_ONLY]
    elif level and is_slotless and not uses:
        thing.state["tags"] = [ALWAYS_PREPARED, AT_WILL]
    elif level and (is_slotless or method == "always" or system["prepared"].number == _ALWAYS):
        thing.state["tags"] = [ALWAYS_PREPARED]
    else:
        thing.prepared = int(bool(level and (system["prepared"] or old["prepared"])))
    return thing


def _facts(item: Item) -> Fields:
    system, target = item.system, item.system["target"]
    activation, reach = system["activation"], system["range"]
    time = activation["type"].text.replace("bonus", "bonus action")
    shape = target["template"] or (target if target["units"].text == "ft" else Node())
    size = (shape["size"] or shape["value"]).text
    return {
        "school": SCHOOLS.get(system["school"].text, ""),
        "casting_time": time
        and plural((activation["value"] or activation["cost"]).number or 1, time),
        "range": _RANGES.get(reach["units"].text) or _measure(reach),
        "area": f"{size}-ft {shape['type'].text}" if size.isdecimal() else "",
        "components": ", ".join(letter for name, letter in _COMPONENTS.items() if item.has(name)),
        "lasts": _TIMES.get(system["duration"]["units"].text) or _lasting(system["duration"]),
        "ritual": item.has("ritual"),
    }


def _measure(node: Node) -> str:
    return f"{node['value'].number} {node['units'].text or 'ft'}" * bool(node["value"].number)


def _lasting(duration: Node) -> str:
    number, unit = duration["value"].number, duration["units"].text
    return plural(number, unit) if number and unit else ""
