"""The inventory: weapons, armor and gear, with what the player has typed over them."""

from collections.abc import Iterator

from gambeson_rules.character.feature_parts import ITEM
from gambeson_rules.importers.files import worded_rules
from gambeson_rules.importers.files.beyond import codes, wording
from gambeson_rules.importers.files.beyond.export import Export, Typed
from gambeson_rules.importers.files.beyond.infusions import Infusion, infusions_of
from gambeson_rules.importers.files.beyond.modifiers import Modifier, effects_of, highest_score
from gambeson_rules.importers.files.beyond.spells import spell_of
from gambeson_rules.importers.files.json_files import Node
from gambeson_rules.importers.files.rules_text import plain
from gambeson_rules.importers.stated import Fields, Kind, Thing
from gambeson_rules.text import key

_CATEGORIES = {1: "light", 2: "medium", 3: "heavy"}
_SHIELD, _NOISY, _RANGED = 4, 2, 2
_TRAINING = {1: "simple", 2: "martial"}
_RENEWALS = {"shortrest": "short_uses", "longrest": "uses", "dawn": "uses"}
_PROPERTIES = ("finesse", "light", "heavy", "reach", "loading", "thrown", "ammunition")


def items_of(export: Export) -> Iterator[Thing]:
    spells: dict[str, list[Node]] = {}
    for each in export.root["spells"]["item"]:
        spells.setdefault(each["componentId"].text, []).append(each)
    defined, infusions = set(), dict(infusions_of(export))
    for entry in export.root["inventory"]:
        export.count()
        defined.add(codes.name_of(entry["definition"]))
        infusion = infusions.get(entry["id"].text, Infusion())
        yield _item(export, entry, spells.get(entry["definition"]["id"].text, []), infusion)
    for entry in export.root["customItems"]:
        export.count()
        if (name := codes.name_of(entry) or "Item") not in defined:
            text = plain(f"{entry['description'].text}\n{entry['notes'].text}")
            state = {"quantity": max(1, entry["quantity"].number)}
            rules = {"weight": max(0, entry["weight"].amount)}
            yield Thing(Kind.ITEM, name, text, rules, state, is_own=True)


def _item(export: Export, entry: Node, spells: list[Node], infusion: Infusion) -> Thing:
    definition, id = entry["definition"], entry["id"].text
    modifiers = [*map(Modifier.read, definition["grantedModifiers"]), *infusion.modifiers]
    export.count(len(modifiers))
    name = codes.name_of(definition) or "Item"
    own_name = " ".join(export.typed(Typed.NAME, id).text[:200].split())
    texts = (wording.text_of(definition), infusion.text, plain(export.typed(Typed.NOTES, id).text))
    text = "\n".join(filter(None, texts))
    thing = Thing(Kind.ITEM, name, text, key=id, inside=entry["containerEntityId"].text)
    thing.aliases = aliases_of(name)
    thing.is_own = bool(
        definition["isHomebrew"] or definition["isCustomItem"] or infusion.modifiers
    )
    thing.spent = max(0, entry["limitedUse"]["numberUsed"].number)
    thing.rules = _rules(thing, definition, modifiers)
    thing.left_out = [f"a bonus to {each.label}" for each in modifiers if not each.is_understood]
    _add_powers(export, thing, entry, modifiers, spells)
    is_worn = thing.rules["kind"] in ("weapon", "armor", "shield") or definition["magic"]
    is_at_hand = not is_worn or _is_used_up(definition) or definition["canEquip"].raw is False
    thing.state = {
        "quantity": max(0, entry["quantity"].number),
        "equipped": bool(entry["equipped"] or is_at_hand),
        **_typed_over(export, id, thing.rules["kind"]),
    }
    if own_name:
        thing.state["name"] = own_name
    if definition["canAttune"]:
        thing.attuned = bool(entry["isAttuned"])
    return thing


def _is_used_up(definition: Node) -> bool:
    """A manual that raises a score for good counts while it is equipped."""
    modifiers = map(Modifier.read, definition["grantedModifiers"])
    is_lasting = any(each.type == "bonus" and each.score for each in modifiers)
    return bool(definition["isConsumable"]) and not is_lasting


def aliases_of(name: str) -> tuple[str, ...]:
    """ "Potion of Healing (Greater)" and "Rope, Hempen (50 feet)" as the books have them."""
    bare, _, aside = name.removesuffix(")").partition(" (")
    head, _, tail = bare.partition(", ")
    others = [
        bare.replace(" of ", f" of {aside} ", 1),
        f"{tail} {head} ({aside})",
        f"{head} {tail}",
        f"{tail} {head} armor",
    ]
    fitting = (aside, tail and aside, tail.startswith("+"), tail.startswith("+"))
    return tuple(other for other, fits in zip(others, fitting, strict=True) if fits)


def _rules(thing: Thing, definition: Node, modifiers: list[Modifier]) -> Fields:
    bundle = max(1, definition["bundleSize"].number)
    rules: Fields = {"kind": "gear", "weight": max(0, definition["weight"].amount) / bundle}
    tags = ["attunement"] * bool(definition["canAttune"])
    tags += ["container"] * bool(definition["isContainer"])
    weapon = next(iter(definition["weaponBehaviors"]), definition)
    if definition["armorTypeId"] or definition["armorClass"]:
        thing.base = definition["baseArmorName"].text[:200]
        rules |= _armor(definition, tags)
    elif weapon["attackType"]:
        thing.base = weapon["type"].text[:200]
        rules |= _weapon(weapon, modifiers, tags)
    elif definition["subType"].text == "Ammunition":
        rules["kind"] = "ammunition"
    if cost := definition["cost"].amount:
        rules["price"] = f"{cost / bundle:g} gp"
    plus = "armor-class" if rules["kind"] in ("armor", "shield") else "magic"
    pluses = [e for e in modifiers if (e.type, e.subtype) == ("bonus", plus) and not e.restriction]
    rules["enhancement"] = sum(each.value for each in pluses)
    effects = _effects([each for each in modifiers if each not in pluses])
    return rules | {"tags": tags, "effects": [*rules.get("effects", ()), *effects]}


def _effects(modifiers: list[Modifier]) -> list[Fields]:
    raised = (each for each in modifiers if each.type == "bonus" and each.score and each.value)
    return effects_of(modifiers) + [
        {"target": each.score, "value": each.value}
        | ({"up_to": highest_score(modifiers, each.score)} if each.value > 0 else {})
        for each in raised
    ]


def _armor(definition: Node, tags: list[str]) -> Fields:
    type, armor = definition["armorTypeId"].number, definition["armorClass"].number
    if type == _SHIELD or definition["type"].text == "Shield":
        tags.append("shields")
        return {"kind": "shield", "bonus": armor}
    category = _CATEGORIES.get(type) or definition["type"].text.lower().removesuffix(" armor")
    rules: Fields = {"kind": "armor", "bonus": armor - 10}
    rules["strength"] = definition["strengthRequirement"].number or None
    if category in _CATEGORIES.values():
        tags.append(f"{category}_armor")
        rules["category"] = category
    if definition["stealthCheck"].number == _NOISY:
        rules["effects"] = [{"target": "skill.stealth", "value": 1, "mode": "disadvantage"}]
    return rules


def _weapon(weapon: Node, modifiers: list[Modifier], tags: list[str]) -> Fields:
    properties = {key(codes.name_of(each)): each for each in weapon["properties"]}
    named = {*properties, *(each.subtype for each in modifiers if each.type == "weapon-property")}
    tags += (codes.training_tag(weapon["type"].text[:200] or "weapon"),)
    tags += filter(None, [_TRAINING.get(weapon["categoryId"].number)])
    tags += (tag for tag in _PROPERTIES if tag in named)
    types = [each.subtype for each in modifiers if each.type == "replace-damage-type"]
    is_ranged, near = weapon["attackType"].number == _RANGED, weapon["range"].number
    flies = near > 0 and (is_ranged or "thrown" in named)
    rules: Fields = {
        "kind": "weapon",
        "damage": codes.dice_of(weapon["damage"]) or weapon["fixedDamage"].number or "",
        "hit": {
            "damage_type": (types or [weapon["damageType"].text[:50].lower()])[0],
            "versatile": properties.get("versatile", Node())["notes"].text[:20],
        },
        "two_handed": "two_handed" in properties,
        "range": [near, max(near, weapon["longRange"].number)] if flies else [],
    }
    if any((each.type, each.subtype) == ("proficiency", "self") for each in modifiers):
        rules["proficient"] = True
    return rules | ({"style": "ranged"} if is_ranged and "thrown" not in named else {})


def _add_powers(
    export: Export, thing: Thing, entry: Node, modifiers: list[Modifier], spells: list[Node]
) -> None:
    """What is used up works only once it is used. Anything else may have charges and spells."""
    limit, pool = entry["limitedUse"], ""
    if _is_used_up(entry["definition"]) and thing.rules["kind"] == "gear":
        heals = next((each.dice for each in modifiers if each.subtype == "hit-points"), "")
        effects, thing.rules["effects"], pool = thing.rules["effects"], [], ITEM
        if heals or effects:
            rules = {"cost": {"pool": ITEM}, "effects": effects, "impact": {"heals": heals}}
            thing.parts.append(Thing(Kind.ACTION, thing.name, rules=rules))
    elif (most := limit["maxUses"].number) > 0:
        family = _RENEWALS.get(limit["resetType"].text.lower().replace(" ", ""), "charges")
        pool = f"{family}.{thing.name}"
        thing.rules["effects"].append({"target": pool, "value": most})
    for each in spells[:20]:
        spell = spell_of(export, each)
        charges = each["limitedUse"]["minNumberConsumed"].number
        if pool and (charges > 0 or pool == ITEM):
            spell.state["cost"] = {"pool": pool, "amount": charges if charges > 1 else ""}
        if dc := each["overrideSaveDc"].number:
            spell.state["impact"] = {"dc": dc}
        thing.parts.append(spell)


def _typed_over(export: Export, id: str, kind: str) -> Fields:
    state: Fields = {}
    if (weight := export.typed(Typed.WEIGHT, id)).is_given:
        state["weight"] = max(0, weight.amount)
    if kind != "weapon":
        return state
    bonuses = {"attack": Typed.ATTACK_BONUS, "damage": Typed.DAMAGE_BONUS}
    effects = [
        {"target": target, "value": bonus}
        for target, what in bonuses.items()
        if (bonus := export.typed(what, id).number)
    ]
    is_a_pacts = export.typed(Typed.PACT_WEAPON, id)
    hexes = any(each.subtype == "enable-hex-weapon" for each in export.counted)
    if export.typed(Typed.HEX_WEAPON, id) or (is_a_pacts and (hexes or export.is_of_2024)):
        effects += worded_rules.with_ability("cha")
    attack = export.typed(Typed.ATTACK, id)
    grip: Fields = {"off_hand": bool(export.typed(Typed.OFF_HAND, id))}
    grip |= {"attack_override": attack.number} if attack.is_given else {}
    for material, what in (("silver", Typed.SILVER), ("adamantine", Typed.ADAMANTINE)):
        if export.typed(what, id):
            state["material"] = material
    state |= {"proficient": True} if is_a_pacts else {}
    return state | {"effects": effects, "grip": grip}
