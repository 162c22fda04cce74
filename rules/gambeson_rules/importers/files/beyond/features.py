"""Race, background, classes and feats, each with its modifiers, actions and options."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from gambeson_rules.catalog.catalog import lookup_key
from gambeson_rules.importers.files import worded_rules
from gambeson_rules.importers.files.beyond import actions, codes, wording
from gambeson_rules.importers.files.beyond.actions import NO_SCALE, DicePool, Scale
from gambeson_rules.importers.files.beyond.export import Export, Owner, Typed, is_class_of_2024
from gambeson_rules.importers.files.beyond.modifiers import Modifier, effects_of
from gambeson_rules.importers.files.json_files import Node
from gambeson_rules.importers.files.rules_text import plain
from gambeson_rules.importers.stated import Fields, Kind, Thing

_BOOKKEEPING = re.compile(
    r"(?:\d+: )?(?:Hit Points|Equipment|Age|Alignment|Size|Speed|Languages?|Creature Type)$"
    r"|.*Ability Score (?:Increase|Improvement)s?$|Increase \w+ scores"
    rf"|(?:.* - )?(?i:{'|'.join(codes.ABILITY_NAMES)})$"
)
"""What only says how a character is made."""
_MASTERY = re.compile(r"(.+) \((?:Cleave|Graze|Nick|Push|Sap|Slow|Topple|Vex)\)")
_CASTERS = {1: "full", 2: "half", 3: "third"}
_ROUNDS_UP, _UNTRAINED = 2, 1
_CLASS_FEATURE, _RACIAL_TRAIT = "12168134", "1960452172"
_POOLS = {"Origin": "origin_feats", "Fighting Style": "fighting_styles", "Epic Boon": "epic_boons"}
_FIRST_INCREASES = "__INITIAL_ASI"
_HIDE = "Natural Armor"
"""Unlike Unarmored Defense, it also counts under armor that is worse."""


@dataclass
class Reader:
    """Reads the features of one race, class or the like."""

    export: Export
    group: str
    level: int
    casting: str = ""
    is_later_class: bool = False
    weapons: list[Thing] = field(default_factory=list)
    pools: list[DicePool] = field(default_factory=list)

    def feature(self, kind: Kind, definition: Node, scale: Scale = NO_SCALE, at: int = 0) -> Thing:
        owner = Owner(self.group, definition["id"].text, kind is Kind.PICK)
        level = max(at, definition["requiredLevel"].number)
        name, text = codes.name_of(definition), wording.text_of(definition, scale.text)
        thing = Thing(kind, name or "Unnamed", text, level=level, aliases=aliases_of(name))
        if kind is Kind.PICK and name.startswith("Activate "):  # how D&D Beyond switches a feature
            thing.kind, thing.rules = Kind.ACTION, {"category": "stance"}
            modifiers = map(Modifier.read, self.export.take("modifiers", owner))
            thing.rules["effects"] = effects_of(list(modifiers))
            return thing
        self.fill(thing, owner, scale)
        for option in self.export.take("options", owner) if kind is not Kind.PICK else ():
            pick = self.feature(Kind.PICK, option["definition"], scale, level)
            pick.offered_by = name
            thing.choices += (pick.name, *pick.choices)
            thing.parts += [pick] * is_worth_keeping(pick)
        return thing

    def fill(self, thing: Thing, owner: Owner, scale: Scale = NO_SCALE) -> None:
        modifiers = [
            each
            for each in map(Modifier.read, self.export.take("modifiers", owner))
            if self._counts(each, thing)
        ]
        thing.choices = tuple(each.label for each in modifiers)
        thing.choices += tuple(each.score for each in modifiers if each.score)
        if thing.level <= self.level:
            self.export.counted += modifiers
        thing.left_out = [
            f"a bonus to {each.label}" for each in modifiers if not each.is_understood
        ]
        self._add_actions(thing, self.export.take("actions", owner), scale)
        by_level = "class_level" if self.group == "class" else "level"
        effects = effects_of([each for each in modifiers if not each.score], by_level)
        if thing.name == _HIDE:
            effects = [each | {"when": ""} if each["target"] == "ac" else each for each in effects]
        if not (thing.rules or any(each["target"] == "damage" for each in effects)):
            is_elsewhere = any(part.rules.get("effects") for part in thing.parts)
            thing.rules = (
                {} if is_elsewhere else worded_rules.rules_in(thing.name, thing.text, is_used=False)
            )
        if "duration" in thing.rules.get("timing", {}):  # what has a restriction is its stance's
            effects = [each for each in effects if "situation" not in each]
        if effects and _is_switched(thing.rules):
            thing.parts.append(
                Thing(Kind.ACTION, f"{thing.name} (always)", "", {"effects": effects})
            )
        elif effects:
            thing.rules["effects"] = [*thing.rules.get("effects", ()), *effects]
        if any(each.type in ("sense", "set-base") for each in modifiers):
            thing.rules["tags"] = ["sense"]

    def _counts(self, modifier: Modifier, thing: Thing) -> bool:
        """A later class gives only some of its proficiencies, and the player can take any away."""
        if modifier.type not in ("proficiency", "expertise"):
            return True
        is_a_save = modifier.subtype.endswith("saving-throws") and thing.level <= 1
        if self.is_later_class and (
            is_a_save or modifier.node["availableToMulticlass"].raw is False
        ):
            return False
        skills = (id for id, name in codes.SKILL_IDS.items() if name == modifier.subtype)
        return all(
            self.export.typed(Typed.SKILL_TRAINING, id).number != _UNTRAINED for id in skills
        )

    def _add_actions(self, thing: Thing, nodes: list[Node], scale: Scale) -> None:
        """An action of the feature's own name is the feature itself."""
        own: list[Thing] = []
        for node in sorted(nodes, key=lambda each: not each["limitedUse"]):
            if weapon := actions.weapon_of(node, scale):
                self.weapons += [weapon] * (thing.level <= self.level)
                continue
            is_itself = _are_namesakes(codes.name_of(node), thing.name)
            action = actions.action_of(node, scale, self.casting, thing.text * is_itself)
            if not is_itself and (pool := DicePool.of(action, scale)):
                self.pools.append(pool)
                count = action.rules["uses"]["count"]
                action.name, action.rules = pool.name, {"effects": [_adding(pool.stat, count)]}
            elif is_itself and not thing.rules:
                thing.rules, thing.spent = action.rules, action.spent
                thing.text = thing.text or action.text
                continue
            own.append(action)
        thing.parts += own


def _are_namesakes(action: str, feature: str) -> bool:
    """As "Maneuvers: Riposte" and "Riposte" are, and "Bladesong (Invoke)" and "Bladesong"."""
    is_same = lookup_key(feature) in (lookup_key(action), lookup_key(action.partition(" (")[0]))
    return is_same or action.rpartition(": ")[2] == feature.rpartition(": ")[2]


def _adding(target: str, value: str) -> Fields:
    return {"target": target, "value": value}


def _is_switched(rules: Fields) -> bool:
    is_ticked = rules.get("cost", {}).get("paid") == "tick"
    return not is_ticked and any(rules.get(part) for part in ("uses", "cost", "impact", "category"))


def aliases_of(name: str) -> tuple[str, ...]:
    """Where the catalog has another name for it."""
    if mastery := _MASTERY.fullmatch(name):
        head, _, tail = mastery[1].partition(", ")
        return (f"{tail} {head} mastery".strip(),)
    if name.startswith("Core ") and name.endswith(" Traits"):
        return ("Proficiencies",)
    return (name.removesuffix(" Lineage"),) if name.endswith(" Lineage") else ()


def is_bookkeeping(name: str) -> bool:
    return bool(_BOOKKEEPING.match(name))


def is_worth_keeping(thing: Thing) -> bool:
    return bool(thing.rules or thing.parts) or not is_bookkeeping(thing.name)


def _features(reader: Reader, listed: list[Node], replaced: set[str]) -> list[Thing]:
    """One that the sheet there hides only carries figures for another, as an action does."""
    things = []
    for each in listed:
        definition = each["definition"]
        if definition["id"].text in replaced:
            reader.export.take("modifiers", Owner(reader.group, definition["id"].text))
            continue
        thing = reader.feature(Kind.FEATURE, definition, Scale.of(each))
        if definition["hideInSheet"] and not thing.parts:
            thing.kind = Kind.ACTION
        if is_worth_keeping(thing) and (thing.rules or thing.kind is Kind.FEATURE):
            things.append(thing)
    return things


def _tags(definition: Node) -> set[str]:
    return {each["tagName"].text for each in definition["categories"]}


def race_of(export: Export, level: int) -> Iterator[Thing]:
    """A background of 2024 gives the increases to scores that a race otherwise would."""
    race, reader = export.root["race"], Reader(export, "race", level)
    traits = list(race["racialTraits"])
    replaced = {each["affectedRacialTraitId"].text for each in export.root["optionalOrigins"]}
    if any(_FIRST_INCREASES in _tags(each["definition"]) for each in export.root["feats"]):
        increases = (e["definition"] for e in traits if _FIRST_INCREASES in _tags(e["definition"]))
        replaced |= {each["id"].text for each in increases}
    parts = _features(reader, traits, replaced - {""})
    speed = race["weightSpeeds"]["normal"]["walk"].number
    if name := race["fullName"].text[:200]:
        rules = {"speed": speed or None, "size": codes.SIZES.get(race["sizeId"].number, "medium")}
        yield Thing(Kind.RACE, name, rules=rules, parts=parts, is_own=export.differs(race))
    yield from reader.weapons


def background_of(export: Export, level: int) -> Iterator[Thing]:
    background, reader = export.root["background"], Reader(export, "background", level)
    is_custom = bool(background["hasCustomBackground"])
    definition = background["customBackground" if is_custom else "definition"]
    if name := codes.name_of(definition) or "Custom background" * is_custom:
        feature = definition["featuresBackground"] or definition
        text = f"{feature['featureName'].text}\n{plain(feature['featureDescription'].text)}"
        thing = Thing(Kind.BACKGROUND, name, text.strip())
        thing.is_own = is_custom or export.differs(definition)
        reader.fill(thing, Owner("background", definition["id"].text))
        yield thing


def feats_of(export: Export, level: int) -> Iterator[Thing]:
    """Those tagged with two underscores are features that D&D Beyond keeps as feats."""
    reader = Reader(export, "feat", level)
    for each in export.root["feats"]:
        definition = each["definition"]
        is_a_feat = not any(tag.startswith("__") for tag in _tags(definition))
        thing = reader.feature(Kind.FEAT if is_a_feat else Kind.FEATURE, definition)
        thing.is_own = is_a_feat and export.differs(definition)
        if is_a_feat and is_worth_keeping(thing):
            _say_what_gave_it(thing, each)
        if is_worth_keeping(thing):
            yield thing
    yield from reader.weapons


def _say_what_gave_it(feat: Thing, entry: Node) -> None:
    """So that only a feat in place of an ability increase counts as one."""
    giver = entry["componentTypeId"].text
    pools = [_POOLS[tag] for tag in _tags(entry["definition"]) if tag in _POOLS]
    feat.rules["pools"] = pools
    if "fighting_styles" in pools:
        feat.offered_by = "Fighting Style"
    if giver != _CLASS_FEATURE and not (pools and giver == _RACIAL_TRAIT):
        feat.state["picked_for"] = "origin"


def strays_of(export: Export, level: int) -> Iterator[Thing]:
    """What belongs to no listed feature. A class's is left over from one that was given up."""
    optional = {each["classFeatureId"].text for each in export.root["optionalClassFeatures"]}
    for owner in export.left("options"):
        reader = Reader(export, owner.group, level)
        picks = [reader.feature(Kind.PICK, e["definition"]) for e in export.take("options", owner)]
        yield from (*filter(is_worth_keeping, picks), *reader.weapons)
    for owner in dict.fromkeys((*export.left("modifiers"), *export.left("actions"))):
        if owner.group != "class" or owner.id in optional:
            reader = Reader(export, owner.group, level)
            reader.fill(thing := Thing(Kind.FEATURE, f"Other {owner.group} bonuses"), owner)
            yield from (*([thing] if thing.rules else thing.parts), *reader.weapons)
    for node in export.root["customActions"]:
        export.count()
        yield actions.weapon_of(node, NO_SCALE) or actions.action_of(node, NO_SCALE, "")


def casting_of(levels: Node) -> str:
    """The ability that the class casts with, if it or its subclass does."""
    casters = (levels[name] for name in ("definition", "subclassDefinition"))
    ids = (each["spellCastingAbilityId"].number for each in casters if each["canCastSpells"])
    return codes.ABILITY_IDS.get(next(ids, 0), "")


def class_of(export: Export, levels: Node) -> tuple[Thing, list[Thing]]:
    """With the weapons that its subclass gives."""
    definition, chosen = levels["definition"], levels["subclassDefinition"]
    level, prime = levels["level"].number, casting_of(levels)
    replaced = {e["affectedClassFeatureId"].text for e in export.root["optionalClassFeatures"]}
    of_class = {each["id"].text for each in definition["classFeatures"]}
    of_subclass = {each["id"].text for each in chosen["classFeatures"]} - of_class
    listed: dict[bool, list[Node]] = {False: [], True: []}
    for each in levels["classFeatures"]:
        is_theirs = chosen and each["definition"]["classId"].text == chosen["id"].text
        listed[bool(is_theirs) or each["definition"]["id"].text in of_subclass].append(each)

    reader = Reader(export, "class", level, prime, levels is not export.classes[0])
    thing = Thing(Kind.CLASS, codes.name_of(definition) or "Class", level=level)
    thing.is_own = bool(definition["isHomebrew"]) or is_class_of_2024(levels) != export.is_of_2024
    thing.parts = _features(reader, listed[False], replaced - {""})
    thing.rules = {"hit_dice": f"d{definition['hitDice'].number or 8}"}
    thing.rules |= _casting(definition, prime) if definition["canCastSpells"] else {}
    reader = Reader(export, "class", level, prime)
    if name := codes.name_of(chosen):
        subclass = Thing(Kind.SUBCLASS, name, is_own=export.differs(chosen) and not thing.is_own)
        subclass.parts = _features(reader, listed[True], replaced - {""})
        if prime and not definition["canCastSpells"]:
            subclass.rules = {"changes": _casting(definition, prime) | {"caster": "third"}}
        for pool in reader.pools[:1]:
            _draw_on(pool, subclass.parts)
        thing.parts.append(subclass)
    return thing, reader.weapons


def _casting(definition: Node, prime: str) -> Fields:
    rules = definition["spellRules"]
    caster = _CASTERS.get(rules["multiClassSpellSlotDivisor"].number, "full")
    if caster == "half" and rules["multiClassSpellSlotRounding"].number == _ROUNDS_UP:
        caster = "half_up"
    if any(codes.name_of(each) == "Pact Magic" for each in definition["classFeatures"]):
        caster = "pact"
    prepares = definition["spellPrepareType"] and caster != "third"
    way = "known" if not prepares else "list" if definition["knowsAllSpells"] else "book"
    return {"prime": prime or None, "caster": caster, "casting": way}


def _draw_on(pool: DicePool, features: list[Thing]) -> None:
    """The subclass's options, and the actions beside the pool, each take one of its dice."""
    for feature in features:
        is_its_home = any(part.name == pool.name for part in feature.parts)
        for part in feature.parts:
            is_named = pool.name.lower().removesuffix(" dice") in part.text.lower()
            is_paid = is_its_home or is_named or (part.kind is Kind.PICK and part.rules)
            if is_paid and part.name != pool.name and not part.rules.get("uses"):
                pool.pays_for(part)
