"""What the actor itself says, apart from its items."""

import re
from base64 import b64decode
from collections.abc import Iterator, Sequence

from gambeson_rules.character.items import COINS
from gambeson_rules.character.values import ABILITIES
from gambeson_rules.importers.files.foundry import changes, words
from gambeson_rules.importers.files.foundry.documents import (
    ActiveEffect,
    Change,
    Item,
    formula_text,
)
from gambeson_rules.importers.files.foundry.formulas import Formulas
from gambeson_rules.importers.files.foundry.parts import hit_die
from gambeson_rules.importers.files.json_files import Node
from gambeson_rules.importers.files.values import LOOKS
from gambeson_rules.importers.record import Guard, Protection, Record
from gambeson_rules.importers.stated import Fields, Kind, Stated, Thing, inspiration
from gambeson_rules.text import key

_PICTURE = re.compile(r"data:image/[\w+.-]{1,20};base64,")
_STORY = {
    "appearance": "Appearance",
    "trait": "Personality",
    "ideal": "Ideals",
    "bond": "Bonds",
    "flaw": "Flaws",
    **{name: name.capitalize() for name in LOOKS},
}
_WEAPON_DAMAGE = ("bludgeoning", "piercing", "slashing")
_HIGHEST_SLOT = 9


def read_body(record: Record, stated: Stated, actor: Node) -> None:
    abilities, traits = actor["abilities"], actor["traits"]
    record.scores = {name: max(0, abilities[name]["value"].number) for name in ABILITIES}
    record.proficient_saves = tuple(
        name for name in ABILITIES if abilities[name]["proficient"].number
    )
    record.size = words.SIZES.get(traits["size"].text)
    record.alignment = words.name_of(actor["details"]["alignment"], "")
    spoken = (words.LANGUAGES.get(each, each.title()) for each in _listed(traits["languages"]))
    record.languages = ", ".join(spoken)
    record.coins = {
        c: actor["currency"][c].number for c in COINS if actor["currency"][c].number > 0
    }
    record.protections = list(_protections(traits))
    for short, name in words.SKILLS.items():
        if (times := actor["skills"][short]["value"].number) > 0:
            stated.ranks[f"skill.{name}"] = min(2, times)
    trained = (each.text for name in ("weaponProf", "armorProf") for each in traits[name]["value"])
    stated.trained = [words.gear_word(each) for each in trained if each.isalpha()]
    for weapon in traits["weaponProf"]["mastery"]["value"]:
        stated.things.append(
            Thing(Kind.PICK, f"{words.gear_word(weapon.text).capitalize()} mastery")
        )


def _listed(trait: Node) -> list[str]:
    names = [*(each.text for each in trait["value"]), *trait["custom"].text[:1000].split(";")]
    return [name.strip()[:60] for name in names if name.strip()]


def _protections(traits: Node) -> Iterator[Protection]:
    for name, family in changes.GUARDS.items():
        is_mundane = any(each.text == "mgc" for each in traits[name]["bypasses"])
        for harm in (each.text[:40] for each in traits[name]["value"] if each.text):
            for each in (
                _WEAPON_DAMAGE if harm == "physical" else (harm.replace("diseased", "disease"),)
            ):
                spares_magic = each in _WEAPON_DAMAGE and (is_mundane or harm == "physical")
                yield Protection(Guard(family), "nonmagical " * spares_magic + each)


def read_story(record: Record, stated: Stated, document: Node, actor: Node) -> None:
    details = actor["details"]
    told = ((label, words.text_of(details[name])) for name, label in _STORY.items())
    story = [
        words.text_of(details["biography"]["value"]),
        *(f"{label}: {text}" for label, text in told if text),
    ]
    stated.fields["background"] = "\n".join(filter(None, story))
    stated.fields["experience"] = max(0, details["xp"]["value"].number)
    tools = [*actor["tools"].names, *_listed(actor["traits"]["toolProf"])]
    record.notes += [f"Tools: {', '.join(tools)[:1000]}"] * bool(tools)
    if found := _PICTURE.match(picture := document["img"].text):
        try:
            record.portrait = b64decode(picture[found.end() :])
        except ValueError:
            record.unread.append("Its portrait is damaged")


def read_state(stated: Stated, actor: Node, items: Sequence[Item]) -> None:
    attributes, death = actor["attributes"], actor["attributes"]["death"]
    hit_points = {
        "temporary": attributes["hp"]["temp"],
        "successes": death["success"],
        "failures": death["failure"],
    }
    stated.fields["hit_points"] = {name: max(0, each.number) for name, each in hit_points.items()}
    stated.fields["options"] = {"ignore_load": True}  # as Foundry does, unless its GM says so
    slots = {f"slots.level {at}": f"spell{at}" for at in range(1, _HIGHEST_SLOT + 1)}
    left = {stat: actor["spells"][name] for stat, name in (slots | {"slots.pact": "pact"}).items()}
    left["max_hp"] = attributes["hp"]
    stated.left = {
        stat: each["value"].number for stat, each in left.items() if each["value"].is_given
    }
    for item in (each for each in items if each.type == "class"):
        stat = f"hit_dice.d{hit_die(item)}"
        spent = (item.system["hd"]["spent"] or item.system["hitDiceUsed"]).number
        stated.spent[stat] = stated.spent.get(stat, 0) + spent
    if (exhaustion := attributes["exhaustion"].number) > 0:
        state = {"active": True, "choice": min(6, exhaustion)}
        stated.things.append(Thing(Kind.CONDITION, "Exhaustion", state=state))
    stated.things += [inspiration()] * bool(attributes["inspiration"])


def resources(actor: Node) -> Iterator[Thing]:
    """The counters at the top of the sheet, which players use for any pool."""
    for each in actor["resources"]:
        if each["label"].text and each["max"].number > 0:
            renews = "short_uses" if each["sr"] else "uses" if each["lr"] else "charges"
            rules = {
                "uses": {"count": each["max"].number, "renews": renews},
                "cost": {"paid": "tick"},
            }
            name = words.name_of(each["label"])
            left = max(0, each["value"].number)
            yield Thing(
                Kind.FEATURE, name, rules=rules, aliases=(name.removesuffix("s"),), left=left
            )


def implied_features(document: Node, actor: Node) -> Iterator[ActiveEffect]:
    """What the AC calculation and the special traits stand for, each named for its usual source."""
    ac, traits = actor["attributes"]["ac"], document["flags"]["dnd5e"]
    for calculation in (each.text for each in (ac["calc"], *ac["calcs"])):
        settings = [
            Change(f"attributes.ac.{name}", "override", ac[name].text)
            for name in ("flat", "formula")
        ]
        change = Change("attributes.ac.calc", "override", calculation)
        if calculation in changes.AC_FORMULAS:
            yield ActiveEffect(changes.AC_FORMULAS[calculation][0], [change])
        elif calculation in ("natural", "custom"):
            yield ActiveEffect(
                "Natural armor" if calculation == "natural" else "AC formula", [change, *settings]
            )
    for flag, (name, _) in changes.SPECIAL_TRAITS.items():
        if traits[flag]:
            yield ActiveEffect(name, [Change(f"flags.dnd5e.{flag}", "override", "true")])


def typed_bonuses(document: Node, actor: Node, formulas: Formulas) -> list[Fields]:
    def value_at(path: str) -> str:
        node = actor
        for step in path.split("."):
            node = node[step]
        return formula_text(node)

    typed = [Change(path, "add", value_at(path)) for path in (*changes.BONUSES, changes.PER_LEVEL)]
    for flag in ("weaponCriticalThreshold", "meleeCriticalDamageDice"):
        value = document["flags"]["dnd5e"][flag].number
        typed += [Change(f"flags.dnd5e.{flag}", "override", str(value))] * (0 < value < 20)
    if (ability := actor["attributes"]["init"]["ability"].text) in ABILITIES and ability != "dex":
        swap = f"@abilities.{ability}.mod - @abilities.dex.mod"
        typed.append(Change("attributes.init.bonus", "add", swap))
    if actor["attributes"]["hp"]["max"].number:  # it then overrides them
        typed = [each for each in typed if not each.path.startswith("attributes.hp.")]
    return changes.translated([ActiveEffect("", typed)], formulas).effects


def passing_things(
    loose: Sequence[ActiveEffect], actor: Node, formulas: Formulas
) -> Iterator[Thing]:
    """Conditions, others' spells, and whatever else is on the actor and from none of its items."""
    for each in loose:
        effects, left_out = changes.translated([each], formulas)
        is_counted_elsewhere = key(each.name).startswith(("exhaust", "concentrating"))
        if (effects or each.is_on) and not is_counted_elsewhere:
            yield Thing(
                Kind.CONDITION,
                each.name,
                rules={"effects": effects, "category": "buff"},
                state={"active": each.is_on},
                aliases=each.statuses[:1] if len(each.statuses) == 1 else (),
                left_out=left_out,
            )
    if more := actor["attributes"]["hp"]["tempmax"].number:
        rules = {"effects": [{"target": "max_hp", "value": more}], "category": "buff"}
        yield Thing(Kind.CONDITION, "Temporary maximum", rules=rules, state={"active": True})
