"""An actor's items as things, each inside the class or race that gave it."""

import re
from collections.abc import Iterator, Sequence

from gambeson_rules.character.model import overlaid
from gambeson_rules.character.values import ABILITIES
from gambeson_rules.importers.files.foundry.documents import PHYSICAL, Item
from gambeson_rules.importers.files.foundry.gear import gear
from gambeson_rules.importers.files.foundry.rules import Rules
from gambeson_rules.importers.files.foundry.spells import spell
from gambeson_rules.importers.files.foundry.words import name_of
from gambeson_rules.importers.files.json_files import Node
from gambeson_rules.importers.files.worded_rules import rules_in
from gambeson_rules.importers.stated import Fields, Kind, Thing
from gambeson_rules.text import key

_CASTERS = {
    "full": "full",
    "half": "half",
    "third": "third",
    "pact": "pact",
    "artificer": "half_up",
}
_HOLDERS = {
    "race": Kind.RACE,
    "class": Kind.CLASS,
    "subclass": Kind.SUBCLASS,
    "background": Kind.BACKGROUND,
}
_QUALIFIED = re.compile(r"(.+?)(?:, | - |: | \()([^(),]+)")
"""Such as "Elf, High", "Dwarf (Hill)" or "Breath Weapon - White"."""
_REQUIRED = re.compile(r"([^\d(,]+?)(?: (\d\d?)| undefined)?(?: \(([^()]+)\))?(?:,|$)")
_OF_EVERY_RACE = {"age", "alignment", "size", "speed", "languages", "skills", "feat"}
"""The headings of a race's description, which old files hold as items without a giver."""
_OF_A_BACKGROUND = "Feature: "
_MOST_LEVELS = 30
_USUAL_DIE = 8


class Parts:
    def __init__(self, actor: Node, items: Sequence[Item], rules: Rules, edition: str) -> None:
        self._actor, self._items, self._rules, self._edition = actor, items, rules, edition
        self._things: list[Thing] = []
        self._holders: dict[str, Thing] = {}
        """By the item's id, and by the keys of its name and identifier."""
        self._givers = {id: (item, how) for item in items for id, how in item.granted()}
        self._race: Thing | None = None

    def things(self) -> list[Thing]:
        first = self._actor["details"]["originalClass"].text
        for item in sorted(self._of("class"), key=lambda each: each.id != first):
            if item.system["levels"].raw != 0:
                self._add_class(item)
        for item in self._of("subclass"):
            self._add_subclass(item)
        self._add_origins()
        seen: set[str] = set()
        for item in self._of("feat"):
            if key(item.name) not in seen or item.system["prerequisites"]["repeatable"]:
                self._add_feature(item)
            seen.add(key(item.name))
        self._add_spells_and_gear()
        known = (*_HOLDERS, *PHYSICAL, "feat", "spell")
        self._things += (
            Thing(Kind.TRAIT, e.name, e.text) for e in self._items if e.type not in known
        )
        return self._things

    def _of(self, *types: str) -> Iterator[Item]:
        return (each for each in self._items if each.type in types)

    def _is_of_another_edition(self, item: Item) -> bool:
        return item.edition not in ("", self._edition)

    def _holder(self, item: Item) -> Thing:
        thing = Thing(_HOLDERS[item.type], item.name, item.text)
        self._holders |= dict.fromkeys((item.id, item.identifier, key(item.name)), thing)
        if item.effects:  # only features have effects
            trait = Thing(Kind.FEATURE, f"{item.name} benefits")
            self._rules.add_to(trait, item)
            thing.parts += [trait] * bool(trait.rules["effects"] or trait.parts)
        return thing

    def _add_class(self, item: Item) -> None:
        system, thing = item.system, self._holder(item)
        thing.level, sides = class_level(item), hit_die(item)
        saves = [each.text for each in system["saves"]]
        for trait in item.advancements("Trait"):
            granted = (each.text for each in trait["configuration"]["grants"])
            saves += (
                each[6:]
                for each in granted
                if each.startswith("saves:") and trait["level"].number < 2
            )
        thing.rules = {"hit_dice": f"d{sides}", "saves": [a for a in ABILITIES if a in saves]}
        thing.rules |= self._casting(item)
        thing.aliases = (item.identifier.replace("_", " "),)
        if item.identifier not in key(item.name):  # it is translated, or the player renamed it
            thing.state["name"] = item.name
        dice = hit_point_dice(item)[0 if self._things else 1 :]  # the very first is no roll
        if any(dice):
            thing.state["hp_rolls"] = [face or sides // 2 + 1 for face in dice]
        self._things.append(thing)
        has_its_item = any(
            key(e.system["classIdentifier"].text) == item.identifier for e in self._of("subclass")
        )
        if (named := name_of(system["subclass"], "")) and not has_its_item:
            self._holders[key(named)] = subclass = Thing(Kind.SUBCLASS, named)
            thing.parts.append(subclass)

    def _casting(self, item: Item) -> Fields:
        casting = item.system["spellcasting"]
        caster = _CASTERS.get(casting["progression"].text or casting.text)
        ability = casting["ability"].text or self._actor["attributes"]["spellcasting"].text
        if not caster or ability not in ABILITIES:
            return {}
        prepares = casting["preparation"]["formula"] and item.type == "class"
        return {"caster": caster, "prime": ability} | ({"casting": "list"} if prepares else {})

    def _add_subclass(self, item: Item) -> None:
        owner = self._holders.get(key(item.system["classIdentifier"].text))
        thing = self._holder(item)
        thing.rules = {"changes": casting} if (casting := self._casting(item)) else {}
        if owner and owner.kind is Kind.CLASS:
            owner.parts.append(thing)
        else:
            thing.kind = Kind.TRAIT
            self._things.append(thing)

    def _add_origins(self) -> None:
        """Old files have only their names."""
        details = self._actor["details"]
        for type in ("race", "background"):
            item, named = next(self._of(type), None), name_of(details[type], "")
            if item:
                thing = self._holder(item)
                thing.is_own = self._is_of_another_edition(item)
            elif named and not re.fullmatch(r"\w{16}", named):  # an id, whose item is gone
                self._holders[key(named)] = thing = Thing(_HOLDERS[type], named)
            else:
                continue
            self._things.append(thing)
            if type == "race":
                self._describe_race(thing, item)

    def _describe_race(self, race: Thing, item: Item | None) -> None:
        self._race = race
        movement = (item.system if item else self._actor["attributes"])["movement"]
        race.rules = {"speed": walking_speed(movement) or None}
        if qualified := _QUALIFIED.match(race.name):
            kind, variety = qualified[1], qualified[2].strip()
            race.aliases = (f"{variety} {kind}", kind)
            race.state["name"] = race.aliases[0]
            self._holders[key(kind)] = race
        elif not item:
            race.aliases = (race.name.split()[-1],)
        # A lineage is a pick in 2024, and a dragon ancestor an answer in both editions.
        traits = item.advancements("Trait") if item else ()
        chosen = (e.text for trait in traits for e in trait["value"]["chosen"])
        resisted = [each[3:] for each in chosen if each.startswith("dr:")]
        if "dragonborn" in race.name.lower():
            resisted += (each.text for each in self._actor["traits"]["dr"]["value"])
            race.parts.append(Thing(Kind.FEATURE, "Draconic Ancestry", choices=tuple(resisted)))

    def _add_feature(self, item: Item) -> None:
        thing = Thing(Kind.FEATURE, item.name, item.text)
        self._rules.add_to(thing, item)
        _read_lasting_bonuses(thing)
        thing.state |= {"active": True} if item.is_running else {}
        holder, type = self._holder_of(item, thing), item.system["type"]
        _, how = self._givers.get(item.id, (None, Node()))
        qualified = _QUALIFIED.match(item.name)
        is_feat = type["value"].text == "feat" or item.is_marked_as_feat
        if is_feat and type["subtype"].text != "fightingStyle":
            thing.kind, holder = Kind.FEAT, None
            thing.is_own = self._is_of_another_edition(item)
        elif item.name.startswith(_OF_A_BACKGROUND):
            thing.kind = Kind.FEATURE
        elif not holder or type["subtype"] or how["type"].text == "ItemChoice" or ": " in item.name:
            thing.kind = Kind.PICK
            thing.offered_by = (
                item.name.partition(": ")[0] if ": " in item.name else how["title"].text
            )
        if qualified and ": " not in item.name:
            topic, variety = qualified[1], qualified[2].strip()
            thing.choices = (variety,)
            if ", " in item.name and self._race and holder is self._race:  # "Elven Lineage, Wood"
                kinds = (topic.split()[-1], self._race.name.partition(",")[0], "")
                thing.kind, thing.aliases = (
                    Kind.PICK,
                    tuple(f"{variety} {e}".strip() for e in kinds),
                )
            else:
                thing.aliases = (topic,)
        (holder.parts if holder and holder.kind is not Kind.BACKGROUND else self._things).append(
            thing
        )

    def _holder_of(self, item: Item, thing: Thing) -> Thing | None:
        """By the advancement that gave it, or else by words such as "Ranger 3 (Hunter)"."""
        giver, how = self._givers.get(item.id, (None, Node()))
        if giver and giver.id in self._holders:
            holder = self._holders[giver.id]
            thing.level = max(0, how["level"].number) if holder.kind is not Kind.RACE else 0
            return holder
        for name, _, aside in _REQUIRED.findall(item.system["requirements"].text[:200]):
            names = (aside, f"the {aside}", name.strip())
            if named := next(filter(None, (self._holders.get(key(e)) for e in names if e)), None):
                return named
        is_racial = item.system["type"]["value"].text == "race" or key(item.name) in _OF_EVERY_RACE
        return self._race if is_racial else None

    def _add_spells_and_gear(self) -> None:
        carried = {each.id for each in self._of(*PHYSICAL)}
        cast_by: dict[str, Item] = {}
        for item in self._of("spell"):
            source = item.flags["cachedFor"].text
            if carried.intersection(source.split(".")):
                cast_by[source] = item
                continue
            named = item.system["sourceClass"].text or item.system["sourceItem"].text
            caster = self._holders.get(key(named.rpartition(":")[2]) or "no class")
            thing = spell(item, self._rules)
            thing.is_own = self._is_of_another_edition(item)
            (caster.parts if caster and caster.kind is Kind.CLASS else self._things).append(thing)
            if item.is_running:
                self._things.append(Thing(Kind.CONDITION, item.name, state={"active": True}))
        is_armed = any(
            each.system["equipped"]
            for each in self._of("weapon")
            if "unarmed" not in each.name.lower()
        )
        for item in self._of(*PHYSICAL):
            thing = gear(item, self._rules, cast_by)
            # Foundry rolls a weapon whether or not it is equipped, so many players never say.
            if item.type == "weapon" and not (is_armed or thing.inside or item.is_magical):
                thing.state["equipped"] = True
            self._things.append(thing)


def _read_lasting_bonuses(power: Thing) -> None:
    """Many a power has only its uses in the file, and says in its text what it gives."""
    if power.rules.get("uses") and not (power.rules.get("effects") or power.parts):
        said = rules_in(power.name, power.text, is_used=True)
        if "timing" in said:  # so it is off until the player starts it
            power.rules = overlaid(power.rules, said)


def walking_speed(movement: Node) -> int:
    walk = movement["walk"] or movement["speeds"]["walk"]
    return max(0, round(walk.amount / 0.3 if movement["units"].text == "m" else walk.amount))


def class_level(item: Item) -> int:
    return max(1, min(_MOST_LEVELS, item.system["levels"].number))


def hit_die(item: Item) -> int:
    die = (item.system["hd"]["denomination"] or item.system["hitDice"]).text
    return int(die[1:]) if re.fullmatch(r"d[1-9]\d?", die) else _USUAL_DIE


def hit_point_dice(item: Item) -> list[int]:
    """What each level's die counted as; 0 where the file does not say."""
    taken, sides = next(item.advancements("HitPoints"), Node())["value"], hit_die(item)
    faces = {"max": sides, "avg": sides // 2 + 1}
    values = (taken[str(at + 1)] for at in range(class_level(item)))
    return [faces.get(each.text) or max(0, min(sides, each.number)) for each in values]
