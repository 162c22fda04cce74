"""An actor that Foundry's dnd5e system exported, of any version."""

from collections.abc import Iterable

from gambeson_rules.errors import RulesError
from gambeson_rules.importers.conventions.srd5 import SRD5, SRD52
from gambeson_rules.importers.files.foundry import actor as body
from gambeson_rules.importers.files.foundry import totals
from gambeson_rules.importers.files.foundry.documents import (
    ActiveEffect,
    Item,
    read_items,
    system_of,
)
from gambeson_rules.importers.files.foundry.parts import Parts
from gambeson_rules.importers.files.foundry.rules import Rules, leave_out_unreadable
from gambeson_rules.importers.files.foundry.words import name_of
from gambeson_rules.importers.files.json_files import Node, parsed
from gambeson_rules.importers.record import Record
from gambeson_rules.importers.stated import Stated
from gambeson_rules.text import key, quoted

_SYSTEM = "dnd5e"
_EDITIONS = {"2014": SRD5, "2024": SRD52}


def read(data: bytes) -> list[Record]:
    document = parsed(data)
    actor = system_of(document)
    _check_kind(document, actor)
    items, loose = read_items(document)
    totals.take_in_increases(actor, items)
    in_force = [*totals.effects_in_force(items), *(each for each in loose if each.is_on)]
    _attach(body.implied_features(document, actor), items)
    is_revised = any(each.type == "class" and each.edition == "2024" for each in items)
    edition = "2024" if is_revised else "2014"
    rules = Rules(items, actor["resources"])
    stated = Stated(Parts(actor, items, rules, edition).things())
    stated.things += (*body.resources(actor), *body.passing_things(loose, actor, rules.formulas))
    stated.typed = body.typed_bonuses(document, actor, rules.formulas)
    record = Record(
        _EDITIONS[edition], "Foundry", name=name_of(document["name"], ""), stated=stated
    )
    for thing in stated.things:
        leave_out_unreadable(thing)
    record.totals = totals.stored_totals(actor, items, in_force, rules.formulas)
    body.read_body(record, stated, actor)
    body.read_story(record, stated, document, actor)
    body.read_state(stated, actor, items)
    return [record]


def _check_kind(document: Node, actor: Node) -> None:
    stamps = (document["_stats"]["systemId"], document["flags"]["exportSource"]["system"])
    system, kind = next((each.text for each in stamps if each.text), ""), document["type"].text
    if system not in ("", _SYSTEM):
        raise RulesError(f"this is from Foundry's system {quoted(system)}, and only dnd5e is read")
    if not actor["abilities"]["str"]["value"].is_given or actor["attributes"]["bab"]:
        raise RulesError(
            "this is no actor of Foundry's dnd5e: export a character from its Actors tab"
        )
    if kind != "character":
        raise RulesError(
            f"this Foundry actor is of the type {quoted(kind)}, and only a player "
            "character is read. For a monster, paste its stat block"
        )


def _attach(implied: Iterable[ActiveEffect], items: list[Item]) -> None:
    """Each goes with the item of its name, so that it counts once."""
    for effect in implied:
        path = effect.changes[0].path
        if any(
            c.path == path for item in items for e in item.effects if e.is_on for c in e.changes
        ):
            continue
        owner = next((each for each in items if key(each.name).startswith(key(effect.name))), None)
        if owner is None:
            items.append(owner := Item("", "feat", effect.name, Node()))
        owner.effects.append(effect)
        owner.is_running |= owner.type == "spell"
