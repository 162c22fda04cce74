"""What can apply against the target, each to switch with a click."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gambeson_rules.catalog.catalog import Catalog
from gambeson_rules.character.editing import Change, value_at
from gambeson_rules.engine.names import DAMAGE_TWICE
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.errors import Path
from gambeson_rules.game import Game, targeting
from gambeson_rules.rolls.riders import facts_for, paid_features, spent_ticks
from gambeson_rules.text import capitalized, key
from gambeson_rules.upkeep import timing

_MOST_USUAL = 16
_HARMING = ("damage", DAMAGE_TWICE)
_AGAINST = re.compile(r"(?i)^(against|first hit on|smiting) (an? |the )?(?=\S)")


class Toggle(NamedTuple):
    words: str
    is_on: bool
    switch: Change | Path
    """What a click changes, or the feature that it switches."""
    detail: str = ""
    is_rare: bool = False
    """It is about one kind of roll, such as a disarm, more than about the target."""


def target_chips(game: Game, sheet: Sheet) -> list[Toggle]:
    asked = targeting.asked_by_any(game, sheet)
    marks = targeting.bound_to_the_target(sheet)
    return [
        *(Toggle(each.marks, each.active, path) for path, each in marks),
        *_situations(sheet, {each.path for each in asked}),
        *(
            _toggle(sheet, words, ("target", *question.path), answer)
            for words, question, answer, _ in game.targets.postures
            if question in asked
        ),
        *(
            _toggle(sheet, words, ("conditions", name), True)
            for name, words in game.conditions.of_target.items()
        ),
    ]


def usual_chips(chips: list[Toggle]) -> list[Toggle]:
    """The rest wait until the target is edited, unless they are on."""
    usual = [each for each in chips if not each.is_rare][:_MOST_USUAL]
    return [each for each in chips if each in usual or each.is_on]


def cleared(game: Game, sheet: Sheet, catalog: Catalog) -> Change:
    """Clears the target and ends what was aimed at it. With no target, it has no edits."""
    bound = ((at, each) for at, each in targeting.bound_to_the_target(sheet) if each.active)
    ending = timing.all_ended(sheet, bound, catalog)
    return (
        targeting.target_gone(game, sheet.character).plus(ending.edits)._replace(note=ending.note)
    )


def _toggle(sheet: Sheet, words: str, path: Path, answer: bool | int) -> Toggle:
    is_on = value_at(sheet.character, path) == answer
    name = f"Target: {'not ' * is_on}{words}"
    return Toggle(words, is_on, Change(name, {path: None if is_on else answer}))


def target_situations(sheet: Sheet) -> list[str]:
    """Those of its attacks, and those that a mark or a paid power will bring once it is used."""
    effects = sheet.hero.effects
    lasting = targeting.lasting_situations(sheet) if effects.situations else []
    tallies = [tally for each in sheet.at_hand for tally in (each.attack, each.damage)]
    telling = set(sheet.situations(*tallies)) if effects.situations else set()
    weapon_targets = sheet.hero.book.names.item_targets.keys() - {"attack", "damage"}
    names = [
        name
        for name in lasting
        if name in telling
        or any(each.target in weapon_targets for each in effects.situations[name])
    ]
    coming = (e for _, mark in targeting.bound_to_the_target(sheet) for e in mark.effects)
    names += [each.situation for each in coming]
    names += [fact for _, power in paid_features(sheet, telling) for fact in facts_for(power)]
    return list({key(name): name for name in names if name}.values())


def _situations(sheet: Sheet, asked: set[Path]) -> Iterator[Toggle]:
    effects, character = sheet.hero.effects, sheet.character
    for words in target_situations(sheet):
        if ("details", name := key(words)) not in asked:
            toggle = _toggle(sheet, _of_a_target(words), ("target", "situations", name), True)
            is_used = name in spent_ticks(sheet, character.used_this_turn)
            harms = any(each.target in _HARMING for each in effects.situations.get(words, ()))
            is_rare = not (harms or _AGAINST.match(words))
            yield toggle._replace(detail="used this turn" * is_used, is_rare=is_rare)


def _of_a_target(situation: str) -> str:
    """Beside a target's name, "Against a giant" reads better as "Giant"."""
    return capitalized(_AGAINST.sub("", situation))
