"""Feats, protections and the traits of a creature's kind."""

import re
from functools import lru_cache
from typing import cast

from gambeson_rules.advancement.choosing import SCHOOLS
from gambeson_rules.catalog.sections import Section
from gambeson_rules.character.effects import CHOSEN
from gambeson_rules.character.features import Category, Feature
from gambeson_rules.character.items import Weapon
from gambeson_rules.importers.building import traits
from gambeson_rules.importers.building.draft import Draft, bookkeeping, feature
from gambeson_rules.importers.building.skill_names import skill_stat
from gambeson_rules.importers.spelling import joined_by_and, singular
from gambeson_rules.text import capitalized

_TIMES = re.compile(r" ?\((?:x ?)?(\d\d?)\)$")
_REPEATABLE = ("toughness", "improved natural armor", "fleet", "epic prowess")


def add_features(draft: Draft) -> None:
    record = draft.record
    seen: set[str] = set()
    for printed in record.feats:
        for feat in _feats(draft, printed):
            if feat.title not in seen or feat.name.lower() in _REPEATABLE:
                draft.features.append(feat.updated(waived=True) if feat.needs else feat)
            seen.add(feat.title)
    for kind in (record.type, *record.subtypes):
        if effects := record.conventions.traits.get(kind):
            draft.features.append(
                feature(f"{capitalized(kind)} traits", *effects, tags=record.subtypes)
            )
    held = {each.name.lower() for each in draft.reached_features()}
    attacks = {"", *(singular(attack.name) for routine in record.routines for attack in routine)}
    for quality, effects in traits.OF_QUALITIES.items():
        usable = all(effect.get("only_for", "") in attacks for effect in effects)
        if quality in record.qualities and quality not in held and usable:
            draft.features.append(feature(capitalized(quality), *effects))


def add_protections(draft: Draft) -> None:
    """Of two protections of one kind only the better counts, so a race's own does no harm."""
    record = draft.record
    effects = [
        {"target": f"{guard.value}.{against}", "value": amount}
        for guard, against, amount in dict.fromkeys(record.protections)
    ]
    if record.spell_resistance and "spell_resistance" in draft.game.names.targets:
        effects.append({"target": "spell_resistance", "value": record.spell_resistance})
    if effects:
        draft.features.append(bookkeeping("Defenses", *effects))


def _feats(draft: Draft, printed: str) -> list[Feature]:
    """Several for "Weapon Focus (bite, claw)" and for "Toughness (2)"."""
    text, times = printed, 1
    text = text.removeprefix("and ").replace("imp. ", "improved ")
    if repeated := _TIMES.search(text):
        text, times = text[: repeated.start()], int(repeated[1])
    name, _, picks = (part.strip(" )") for part in text.partition("("))
    # Without capitals, a bonus feat's B looks like part of its name.
    spellings = (text, name, name.removesuffix("b"), f"{picks} {name}")
    sections = (Section.FEATS, Section.POWERS, Section.TRAITS)
    found = (draft.find(Feature, each, section) for each in spellings for section in sections)
    known = next(filter(None, found), None)
    feat = known or _homemade(name if name in traits.OF_FEATS else text)
    if not feat.asks:
        aside = picks and "(" not in feat.name
        return [feat.updated(notes=picks) if aside else feat] * times
    picked = joined_by_and(picks.partition(")")[0])
    return [feat.updated(choice=choice_for(draft, feat, pick)) for pick in picked]


def choice_for(draft: Draft, feat: Feature, pick: str) -> str:
    if feat.asks == "skill":
        return skill_stat(draft.game, pick.replace("[", "(").replace("]", ")")) or ""
    if feat.asks != "weapon":
        return pick if feat.asks == "school" and pick in SCHOOLS else ""
    weapon = draft.catalog.find(singular(pick), "weapons")
    return cast(Weapon, weapon.entry).tags[0].replace("_", " ") if weapon else singular(pick)


@lru_cache(maxsize=1024)
def _homemade(name: str) -> Feature:
    effects = traits.OF_FEATS.get(name, [])
    asks = "weapon" if any(effect.get("only_for") == CHOSEN for effect in effects) else None
    return feature(name.title().replace("'S", "'s"), *effects, category=Category.FEAT, asks=asks)
