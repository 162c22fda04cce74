"""What an artificer has put into items."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gambeson_rules.importers.files.beyond import codes, wording
from gambeson_rules.importers.files.beyond.export import Export
from gambeson_rules.importers.files.beyond.modifiers import Modifier
from gambeson_rules.importers.files.json_files import Node

_NOT_IN_THE_FILE = (
    "Which items are infused is not in D&D Beyond's file. Give each one its bonus under Gear"
)


class Infusion(NamedTuple):
    text: str = ""
    modifiers: Sequence[Modifier] = ()


def infusions_of(export: Export) -> Iterator[tuple[str, Infusion]]:
    """Each with the id of its item. A replica has its rules in the item already."""
    known = {e["definitionKey"].text: e for e in export.infusions["infusions"]["definitionData"]}
    for use in export.infusions["item"]:
        if definition := known.get(use["definitionKey"].text):
            groups = list(definition["modifierData"])
            chosen = [each for each in groups if each["id"].text == use["modifierGroupId"].text]
            modifiers = [Modifier.read(e) for group in chosen or groups for e in group["modifiers"]]
            export.count(len(groups) + len(modifiers))
            text = f"{codes.name_of(definition)}: {wording.text_of(definition)}"
            yield use["inventoryMappingId"].text, Infusion(text, modifiers)
    if not export.infusions and any(map(_infuses, export.classes)):
        export.unread.append(_NOT_IN_THE_FILE)


def _infuses(levels: Node) -> bool:
    return any(
        codes.name_of(each["definition"]) == "Infuse Item"
        and each["definition"]["requiredLevel"].number <= levels["level"].number
        for each in levels["classFeatures"]
    )
