"""Which classes and domains have each spell, and at what level."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from gambeson_rules.catalog.packs import Record


class ClassLists:
    """Several records can be for one name, so that a later book can add to a list."""

    def __init__(self, records: Sequence[Record]) -> None:
        self._domains = _marked(records, "domain")
        self.uncommon = _marked(records, "uncommon")
        """The lists that give a spell its usual level only if no other has it."""
        self._borrowers = [each for each in records if "draws_on" in each]
        self._levels: dict[str, dict[str, int]] = defaultdict(dict)
        for record in records:
            for level, spells in record["levels"].items():
                levels = dict.fromkeys(record["for"], int(level))
                for spell in spells:
                    self._levels[spell].update(levels)
        self._with_borrowed: dict[str, Mapping[str, int]] = {}

    def levels_of(self, spell: str) -> Mapping[str, int]:
        """Gives the level of the spell with this id, on each list that has it."""
        if spell not in self._with_borrowed:
            self._with_borrowed[spell] = self._borrowed_too(self._levels.get(spell, {}))
        return self._with_borrowed[spell]

    def tags_of(self, spell: str) -> list[str]:
        """A domain's spell names its domains, and each class that has it too, as in "cleric_3"."""
        levels = self.levels_of(spell)
        domains = [name for name in levels if name in self._domains]
        classes = (f"{name}_{levels[name]}" for name in levels if name not in domains)
        return [*domains, *classes] if domains else []

    def _borrowed_too(self, own: Mapping[str, int]) -> Mapping[str, int]:
        levels = dict(own)
        for record in self._borrowers:
            found = [own[name] for name in record["draws_on"] if name in own]
            if found and min(found) <= record.get("highest", min(found)):
                for name in record["for"]:
                    levels.setdefault(name, min(found))
        return levels


def _marked(records: Sequence[Record], mark: str) -> set[str]:
    return {name for each in records if each.get(mark) for name in each["for"]}
