"""Everything that a character can do now: by kind of action, and then spells by level."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from gambeson_rules.character.editing import value_at
from gambeson_rules.character.effects import ITSELF
from gambeson_rules.character.feature_parts import ACTIONS, ITEM, POOLS, REACTIONS, SLOT
from gambeson_rules.character.features import (
    ALWAYS_PREPARED,
    AT_WILL,
    RITUAL_ONLY,
    Category,
    Feature,
)
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.engine.spells import is_known_spell
from gambeson_rules.engine.stat import Stat
from gambeson_rules.errors import Path, RulesError
from gambeson_rules.magic import casting, preparing
from gambeson_rules.reports.cards import line_for
from gambeson_rules.reports.cards.features import range_text
from gambeson_rules.text import key, plural
from gambeson_rules.upkeep.paying import price_of

_RITUALS = "Rituals"
_QUICK = ("bonus_action", "swift", *REACTIONS)
"""Spells that take one of these are listed with it, since that is when they are looked for."""
_KINDS = {action: f"{title}s" for action, title in ACTIONS.items()}
_POWERS, _BUFFS = "Powers", "Buffs"


class Verb(StrEnum):
    CAST = "Cast"
    HEAL = "Heal"
    DRINK = "Drink"
    USE = "Use"
    ROLL = "Roll"
    START = "Start"
    END = "End"


class Left(NamedTuple):
    """What is left of something: so many of the most, or else in words."""

    now: int = 0
    most: int = 0
    words: str = ""


class Action(NamedTuple):
    path: Path
    feature: Feature
    copies: Sequence[preparing.Readied] = ()
    """For a spell that is prepared in slots, these are its copies with one metamagic."""

    @property
    def name(self) -> str:
        return self.copies[0].title if self.copies else self.feature.title

    @property
    def metamagic(self) -> tuple[str, ...]:
        return self.copies[0].prepared.metamagic if self.copies else ()


class Heading(NamedTuple):
    title: str
    actions: list[Action]
    slots: Stat | None = None
    """Its spells are cast with these slots."""

    def slots_text(self, sheet: Sheet) -> str:
        """Names the slots' owner, where that is not plain from the level."""
        if not self.slots:
            return ""
        rooms = (stat.room for stat in sheet.listed("slots"))
        is_plain = len({room.owner for room in rooms}) == 1 and all(
            each.copies or each.feature.casting.spell_level == self.slots.room.slot_level
            for each in self.actions
        )
        return "slots" if is_plain else self.slots.label


def actions_of(sheet: Sheet, search: str = "") -> list[Heading]:
    """Leaves out stances, which belong to the attacks, and spells that are not prepared."""
    kinds: dict[str, list[Action]] = {t: [] for t in (*_KINDS.values(), _POWERS, _RITUALS)}
    levels: dict[tuple[int, str], list[Action]] = defaultdict(list)
    buffs, words = [], key(search).split("_")
    for action in (*_powers(sheet), *_spells(sheet)):
        feature = action.feature
        if search and not all(word in key(action.name) for word in words):
            continue
        if _is_a_buff(sheet, action):
            buffs.append(action)
        elif RITUAL_ONLY in feature.tags:
            kinds[_RITUALS].append(action)
        elif (slots := _own_slots(sheet, action)) and feature.timing.action not in _QUICK:
            level = slots.room.slot_level if action.copies else feature.casting.spell_level or 0
            levels[level, slots.name].append(action)
        else:
            kinds[_KINDS.get(feature.timing.action or "", _POWERS)].append(action)
    headings = [Heading(title, actions) for title, actions in kinds.items()]
    for (level, stat), spells in sorted(levels.items()):
        spells.sort(key=lambda each: key(each.name))
        headings.append(Heading(f"Level {level} spells", spells, sheet.stats[stat]))
    return [each for each in (*headings, Heading(_BUFFS, buffs)) if each.actions]


def every_action(sheet: Sheet) -> list[Action]:
    return [action for heading in actions_of(sheet) for action in heading.actions]


def _is_a_buff(sheet: Sheet, action: Action) -> bool:
    """Whether it is done to the character, who does not pay for it."""
    feature = action.feature
    if feature.payer or feature.picked_for or action.path[0] != "features":
        return False
    is_given = not {ALWAYS_PREPARED, AT_WILL}.isdisjoint(feature.tags)
    is_anothers = feature.is_spell and sheet.hero.book.magic and not _is_a_caster(sheet)
    is_anothers = is_anothers and not is_given
    return bool(feature.casting.by_another or feature.category == Category.BUFF or is_anothers)


def _is_a_caster(sheet: Sheet) -> bool:
    return bool(sheet.character.casters() or sheet.listed("slots"))


def _powers(sheet: Sheet) -> Iterator[Action]:
    for path, each in sheet.hero.effects.features:
        is_added_to_a_roll = each.metamagic is not None or (
            each.cost.paid == "tick" and each.affects_bearer
        )
        if is_known_spell(path, each) or is_added_to_a_roll or each.category == Category.CONDITION:
            continue
        impact = each.impact
        acts = each.timing.action or each.is_instant or impact.damage or impact.attack
        is_there = acts or each.payer or each.is_switched or each.category == Category.BUFF
        is_homemade = path[0] == "features" and each.effects and not (each.source or each.category)
        if (is_there or is_homemade) and not each.is_stance:
            yield Action(path, each)


def _spells(sheet: Sheet) -> Iterator[Action]:
    shelves = preparing.shelves(sheet)
    readied: dict[Path, dict[tuple[str, ...], list[preparing.Readied]]] = defaultdict(dict)
    for each in (each for shelf in shelves for each in shelf.spells):
        readied[each.path].setdefault(each.prepared.metamagic, []).append(each)
    for path, spell in sheet.hero.effects.features:
        if not is_known_spell(path, spell):
            continue
        for copies in readied[path].values():
            yield Action(path, spell, () if copies[0].prepared.room.is_pool else copies)
        is_free = (
            spell.is_on or spell.payer not in ("", SLOT) or casting.is_spontaneous(sheet, spell)
        )
        if not readied[path] and (
            is_free or not preparing.shelves_for(sheet, spell, among=shelves)
        ):
            yield Action(path, spell)


def _own_slots(sheet: Sheet, action: Action) -> Stat | None:
    """The lowest that could hold a spell, whether or not any are left."""
    spell = action.feature
    if not is_known_spell(action.path, spell) or spell.payer not in ("", SLOT):
        return None
    if AT_WILL in spell.tags:
        return None
    usable = preparing.usable_slots(sheet, spell, action.metamagic)
    return min(usable, key=lambda stat: stat.room.slot_level, default=None)


def is_rolled_as_it_is(feature: Feature) -> bool:
    """Whether it is never started or cast, so that its roll is the whole of it."""
    rolls = feature.impact.damage or feature.impact.attack
    lasts = feature.timing.duration or feature.category in (Category.STANCE, Category.SHAPE)
    is_ready = feature.active or not feature.is_switched
    return bool(rolls) and is_ready and not (lasts or feature.is_spell or feature.is_instant)


def is_only_counted(feature: Feature) -> bool:
    """Whether it changes no number and does not last, so that to use it is to pay for it."""
    timing, impact = feature.timing, feature.impact
    bears = any(e.only_for != ITSELF and not e.target.startswith(POOLS) for e in feature.effects)
    lasts = timing.duration or timing.concentration or timing.rest or feature.cost.paid == "round"
    lasts = lasts or (timing.ends_with and not (timing.action or feature.payer))
    does = feature.is_spell or feature.is_instant or impact.damage or impact.attack
    is_a_state = feature.category in (Category.SHAPE, Category.BUFF) or timing.afterwards
    is_a_trait = bears and (timing.action or impact.check) and not feature.is_switched
    return bool(is_a_trait or not bears) and not (lasts or does or is_a_state)


def is_a_draught(sheet: Sheet, action: Action) -> bool:
    """A potion, or an alchemist's extract."""
    if is_known_spell(action.path, action.feature) and not action.feature.casting.by_another:
        caster = preparing.caster_of(sheet.character, action.feature)
        return bool(caster and caster.extracts and action.feature.casting.cast_as)
    if action.path[0] != "items" or action.feature.cost.pool != ITEM:
        return False
    return "potion" in value_at(sheet.character, action.path[:2]).tags


def verb_of(sheet: Sheet, action: Action) -> Verb:
    feature = action.feature
    if is_rolled_as_it_is(feature):
        return Verb.ROLL
    if is_only_counted(feature):
        return Verb.USE
    if feature.is_on and (
        feature.affects_bearer or not feature.is_spell or feature.running.concentrating
    ):
        return Verb.END
    if is_a_draught(sheet, action):
        return Verb.DRINK
    if _is_a_buff(sheet, action) and not feature.is_instant:
        return Verb.START
    if is_known_spell(action.path, feature):
        return Verb.CAST
    if feature.is_spell:
        return Verb.START if feature.cost.paid == "round" else Verb.USE
    if feature.is_instant:
        return Verb.HEAL if feature.impact.heals else Verb.USE
    is_brief = feature.timing.duration == 1 and feature.cost.paid != "round"
    return Verb.USE if is_brief else Verb.START


def words_for(sheet: Sheet, action: Action) -> str:
    """What it does, in a line. A spell's reach follows its numbers."""
    feature = action.feature
    if action.copies:
        way = casting.Way("", action.copies[0].prepared.slots, action.metamagic)
        feature = way.applied_to(feature)
    elif not feature.is_on and (feature.running.cast_at or feature.running.cast_with):
        feature = casting.Way("").applied_to(feature)  # not as it was last cast
    is_open = feature.cost.most and feature.summary and not feature.is_spell
    said = ["" if is_open else line_for(sheet, feature, action.path)]  # no amount is picked yet
    if feature.impact.damage or feature.impact.attack:
        said += map(sheet.worded, (range_text(sheet, feature), feature.spell.area))
    if action.path[0] == "items":
        item = value_at(sheet.character, action.path[:2])
        said.append("" if key(item.name) == key(feature.name) else item.title)
    if is_open or not (feature.impact.damage or feature.mends):
        said.append(sheet.worded(feature.summary))
    return " · ".join(filter(None, dict.fromkeys(said)))


def left_of(sheet: Sheet, action: Action) -> Left:
    path, feature = action.path, action.feature
    if action.copies:
        return Left(sum(not each.prepared.used for each in action.copies), len(action.copies))
    if feature.timing.action in _QUICK and (slots := _own_slots(sheet, action)):
        return Left(words=f"{slots.label}: {sheet.left(slots.name)}")
    if AT_WILL in feature.tags and feature.payer in ("", SLOT):
        return Left(words="At will")
    if feature.payer == SLOT:
        return Left(words="" if feature.is_spell else "A spell slot")
    try:
        price = price_of(sheet, path, feature if feature.is_on else feature.at_rest)
    except RulesError:  # the formula of a feature that is off may be one that cannot be worked
        return Left()
    if price and isinstance(price.purse, tuple):
        return Left(words=f"× {price.left}")
    if not price or not (rule := sheet.hero.rules.get(str(price.purse))):
        return Left()
    if rule.family == "charges":
        left = plural(price.left, "charge")
        return Left(
            words=f"{price.amount} charges · {price.left} left" if price.amount > 1 else left
        )
    if price.amount > 1 and not feature.cost.most:
        return Left(words=f"{price.amount} {rule.label} · {price.left} left")
    return Left(price.left, sheet.hero.value(str(price.purse)))
