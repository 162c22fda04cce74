"""What is switched on as the record was made, and so is in its totals."""

import re

from gambeson_rules.catalog.sections import Section
from gambeson_rules.character.features import Feature
from gambeson_rules.character.values import SIZES
from gambeson_rules.importers.building.draft import Draft
from gambeson_rules.text import key

_CASTER_LEVEL = re.compile(r" ?\(cl (\d\d?)\)$")


def switch_on(draft: Draft) -> None:
    """A spell that the character does not know was cast by someone else."""
    for printed in draft.record.running:
        _start(draft, printed)
    if draft.record.running:  # the printed size is that of someone already enlarged
        printed_size = SIZES.index(draft.fields["size"])
        grown = draft.hero(size="medium").value("size")
        draft.fields["size"] = SIZES[max(0, min(len(SIZES) - 1, printed_size - grown))]


def _start(draft: Draft, printed: str) -> None:
    level = int(found[1]) if (found := _CASTER_LEVEL.search(printed)) else None
    title = _CASTER_LEVEL.sub("", printed)
    name, _, choice = (part.strip(" )") for part in title.partition("("))
    names = {key(title), key(name)}

    def started(feature: Feature) -> Feature:
        if key(feature.name) not in names:
            return feature
        feature = feature.updated(casting={"caster_level": level}) if level else feature
        return feature.updated(active=True, choice=_answer(feature, choice))

    if all(key(each.name) not in names for each in draft.reached_features()):
        if (entry := _from_outside(draft, title) or _from_outside(draft, name)) is None:
            draft.unread.append(f"Active effect: {printed}")
            return
        draft.features.append(entry)
    draft.change_features(started)


def _from_outside(draft: Draft, name: str) -> Feature | None:
    if condition := draft.find(Feature, name, Section.CONDITIONS):
        return condition
    spell = draft.find(Feature, name, Section.SPELLS)
    return spell and spell.updated(casting={"by_another": True})


def _answer(feature: Feature, choice: str) -> str | int | None:
    if feature.asks == "number" and choice.isdecimal():
        return int(choice[:3])
    options = {key(each.option): each.option for each in feature.effects if each.option}
    return options.get(key(choice)) or feature.choice or ("" if feature.asks else None)
