"""The PDF's features: "* Name • PHB 72", then its text, and its options and uses after bars."""

import re
from collections.abc import Iterator

from gambeson_rules.character.model import overlaid
from gambeson_rules.importers.conventions import adds
from gambeson_rules.importers.files import worded_rules
from gambeson_rules.importers.files.beyond.features import aliases_of, is_worth_keeping
from gambeson_rules.importers.files.rules_text import plain
from gambeson_rules.importers.stated import Fields, Kind, Thing

_OF_2024 = re.compile(r"(?im)^\* (?:core \w+ traits|[^•\n]*•[^\n]*(?:2024|free-rules))")
_USES = re.compile(r"(?i)(\d{1,3}) ?/ ?(short rest|long rest|dawn|day|other)")
_ACTION = re.compile(
    r"(?i)(?:^|[•:] )(?:\d+ )?(bonus action|reaction|action|special|no action|minute|hour)s?$"
)
_ACTIONS = {"bonus action": "bonus_action", "reaction": "reaction", "action": "action"}
_OFFERS_A_SUBCLASS = re.compile(
    r".*(?:Subclass|Archetype|Tradition|Specialist)|Divine Domain|Otherworldly Patron|Primal Path"
    r"|Sorcerous Origin|Bard College|Druid Circle|Sacred Oath|Blood Hunter Order"
)
_FEATS_OF_2014 = {
    "Alert": adds("initiative", 5),
    "Dual Wielder": adds("ac", 1, when="two_weapons"),
    "Medium Armor Master": adds("ac", 1, when="medium_armor and dex > 2"),
    "Mobile": adds("speed", 10),
    "Observant": adds("passive_perception", 5),
}
_FEATS = {"Tough": adds("max_hp", "2 * level"), "Speedy": adds("speed", 10)}
"""The PDF has no modifiers, and these feats are in its totals."""
_MOST_FEATURES = 300


def is_of_2024(text: str) -> bool:
    return bool(_OF_2024.search(text))


def features_in(text: str, kind: Kind, game_is_of_2024: bool) -> Iterator[Thing]:
    for block in re.split(r"(?m)^\* ", text)[1 : _MOST_FEATURES + 1]:
        body, *bars = re.split(r"(?m)^ *\| ", block)
        thing = _thing(kind, body)
        if kind is Kind.FEAT:
            is_new = is_of_2024(f"* {body}")
            thing.is_own = is_new != game_is_of_2024
            if effects := (_FEATS if is_new else _FEATS | _FEATS_OF_2014).get(thing.name):
                thing.rules = {"effects": effects}
            if thing.name.endswith("Weapon Mastery"):
                thing.kind, thing.is_own = Kind.FEATURE, False
        holder = thing
        for bar in bars[:_MOST_FEATURES]:
            if not _add_use(holder, bar.partition("\n")[0].strip()[:300]):
                holder = _thing(Kind.PICK, bar)
                holder.offered_by = thing.name
                thing.choices += (holder.name,)
                thing.parts.append(holder)
        thing.parts = list(filter(is_worth_keeping, thing.parts))
        if is_worth_keeping(thing):
            yield thing


def _thing(kind: Kind, block: str) -> Thing:
    heading, _, text = block.partition("\n")
    name = " ".join(heading.partition("•")[0].split())[:200] or "Unnamed"
    thing = Thing(kind, name, plain(text), aliases=aliases_of(name))
    thing.rules = worded_rules.rules_in(name, thing.text, is_used=False)
    return thing


def _add_use(holder: Thing, line: str) -> bool:
    """Whether `line` is such as "1 / Short Rest • 1 Bonus Action", perhaps after a name."""
    uses, action = _USES.search(line), _ACTION.search(line)
    if not (uses or action):
        return False
    name = line[: min(each.start() for each in (uses, action) if each)].strip(" :•")
    own: Fields = {"timing": {"action": _ACTIONS.get(action[1].lower()) if action else None}}
    if uses:
        renews = "short_uses" if uses[2].lower() == "short rest" else "uses"
        own["uses"] = {"count": int(uses[1]), "renews": renews}
    elif cost := worded_rules.cost_in(name or holder.name, holder.text):
        own["cost"] = cost
    if name and name.rpartition(": ")[2] != holder.name:
        holder.parts.append(Thing(Kind.ACTION, name, rules=own))
    else:
        is_used = "uses" in own or "cost" in own
        rules = holder.rules or worded_rules.rules_in(holder.name, holder.text, is_used=is_used)
        holder.rules = overlaid(rules, own)
    return True


def with_subclass(features: list[Thing]) -> Iterator[Thing]:
    """The option of a feature such as Martial Archetype is the subclass."""
    for each in features:
        if _OFFERS_A_SUBCLASS.fullmatch(each.name) and each.choices:
            yield Thing(Kind.SUBCLASS, each.choices[0])
            each.parts, each.choices = [], ()
        yield each
