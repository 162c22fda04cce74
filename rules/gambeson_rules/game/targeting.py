"""The target that lasts from roll to roll: what is asked of it, and what attacks make of it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from gambeson_rules.character.character import Character
from gambeson_rules.character.editing import Change, applied, together
from gambeson_rules.character.features import Feature
from gambeson_rules.character.foe import NO_FOE, Reduction
from gambeson_rules.engine.fields import Field
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.engine.strike import Strike
from gambeson_rules.errors import Path
from gambeson_rules.game import Game, contests
from gambeson_rules.magic import held_spells
from gambeson_rules.rolls import attack_steps, roll_fields, target_rules
from gambeson_rules.rolls.request import RollRequest
from gambeson_rules.rolls.resolve import Result
from gambeson_rules.text import key, plural, signed, spaced
from gambeson_rules.upkeep.health import Health
from gambeson_rules.upkeep.regaining import earned

_DEAD_AT = 10
_HIT_POINTS = ("target", "hit_points")
_NAME = Field(("name",), "Target's name", "text", placeholder="optional")


def asked_by(
    game: Game, sheet: Sheet, strike: Strike, distance: int | None = None
) -> dict[Path, Field]:
    """What the game asks about this attack, as it is usually made."""
    fields = () if strike.is_unerring else game.attack_fields(sheet, strike)
    usual = RollRequest(distance=distance)
    return {each.path: each for each in fields if not each.shown or each.shown(usual)}


def _strikes(sheet: Sheet) -> list[Strike]:
    return [each for each in sheet.rollable.values() if isinstance(each, Strike)]


def asked_by_any(game: Game, sheet: Sheet) -> list[Field]:
    weapons = {
        (s.wielded.weapon.style, s.wielded.weapon.aim.touch, s.touch_within, s.is_unerring): s
        for s in _strikes(sheet)
    }
    return [field for each in weapons.values() for field in asked_by(game, sheet, each).values()]


def defense_fields(game: Game, sheet: Sheet) -> list[Field]:
    """Each number of a target that one of this character's attacks is compared with."""
    asked = [each for each in asked_by_any(game, sheet) if each.path == ("against",)]
    by_key = {key(each.noun or each.label): each for each in asked}
    return [
        each._replace(path=("defenses", name), shown=None) for name, each in sorted(by_key.items())
    ]


def target_fields(game: Game, sheet: Sheet) -> tuple[Field, ...]:
    """As paths into a `Foe`."""
    paths = {each.path for each in asked_by_any(game, sheet)}
    distance, strikes = roll_fields.DISTANCE, _strikes(sheet)
    saves = _saves_asked(sheet, strikes)
    return (
        _NAME,
        *defense_fields(game, sheet),
        *([distance] if distance.path in paths or sheet.hero.effects.heeds_distance else ()),
        *([attack_steps.COVER] if attack_steps.COVER.path in paths else ()),
        *([target_rules.HIT_POINTS] if sheet.max_hp else ()),
        *game.targets.protections,
        *(Field(("saves", contests.save_key(each.stat)), each.title) for each in saves),
        *(game.targets.against_spells if saves or _has_resisted_spells(strikes) else ()),
        *(game.targets.against_drains if _has_a_drain(sheet) else ()),
    )


def _saves_asked(sheet: Sheet, strikes: Iterable[Strike]) -> list[contests.AskedSave]:
    """One of each kind, in the game's order."""
    saves = filter(None, (contests.asked_save(sheet, each) for each in strikes))
    by_name = {each.stat.name: each for each in saves}
    return [by_name[stat.name] for stat in sheet.saves if stat.name in by_name]


def _has_resisted_spells(strikes: Iterable[Strike]) -> bool:
    return any(each.wielded.spell and each.wielded.spell.spell.resisted for each in strikes)


def target_facts(game: Game, sheet: Sheet) -> list[str]:
    """Such as "AC 22", "30 ft" and "DR 10/good"."""
    foe = sheet.character.target
    if foe == NO_FOE:
        return []
    defenses = ((f.noun, foe.defenses.get(str(f.path[1]))) for f in defense_fields(game, sheet))
    cover = foe.details.get(str(attack_steps.COVER.path[1]))
    covers = (each for each in game.targets.postures if each.question == attack_steps.COVER)
    has_words = any(each.answer == cover for each in covers)
    facts = (
        *(f"{noun} {value}" for noun, value in defenses if value is not None),
        foe.distance is not None and sheet.worded(f"{foe.distance} ft"),
        foe.hit_points is not None and plural(foe.hit_points, "hit point"),
        cover and not has_words and f"cover {cover}",
    )
    said = [each for each in facts if each and isinstance(each, str)]
    return [*said, *protection_facts(game, sheet, _strikes(sheet))]


def protection_facts(game: Game, sheet: Sheet, strikes: Sequence[Strike]) -> list[str]:
    """What the target has against these attacks, besides the number that they must reach."""
    foe = sheet.character.target
    saves = _saves_asked(sheet, strikes) if foe.saves else []
    amount, passed_by = Reduction.read(foe.reduction)
    bonuses = ((each.stat, foe.saves.get(contests.save_key(each.stat))) for each in saves)
    resistance = foe.spell_resistance and _has_resisted_spells(strikes)
    facts = (
        amount and f"DR {amount}/{passed_by or '—'}",
        *(f"DR {each}" for each in target_rules.other_reductions(foe)),
        foe.miss_chance and f"{foe.miss_chance}% miss chance",
        resistance and game.targets.resistance_words.format(foe.spell_resistance),
        *(f"{stat.label} {signed(bonus)}" for stat, bonus in bonuses if bonus is not None),
        saves and foe.evasion and spaced(foe.evasion),
        saves and foe.magic_resistance and "Magic Resistance",
        foe.resists and f"resists {foe.resists}",
        foe.immune and f"immune to {foe.immune}",
        foe.vulnerable and f"vulnerable to {foe.vulnerable}",
    )
    return [each for each in facts if each and isinstance(each, str)]


def request_for(game: Game, sheet: Sheet, name: str, **fields: Any) -> RollRequest:
    """The roll of `sheet.rollable[name]`; an attack is made on the target.

    A melee attack closes with it first, so the distance is for ranged attacks alone.
    """
    character, strike = sheet.character, sheet.rollable.get(name)
    foe = character.target
    if not isinstance(strike, Strike) or (foe == NO_FOE and not character.used_this_turn):
        return RollRequest(**fields)
    asked = asked_by(game, sheet, strike, foe.distance)
    defense = asked.get(("against",))
    is_ranged = strike.is_unerring or strike.wielded.scope.has("ranged")
    had = (entry for entry, whom in foe.has_had.items() if whom == foe.name)
    details = {name: each for name, each in foe.details.items() if ("details", name) in asked}
    ticked = foe.situations | dict.fromkeys(map(key, game.targets.opened_by(foe, details)), True)
    usual = {
        "against": foe.defenses.get(key(defense.noun or defense.label)) if defense else None,
        "distance": foe.distance if is_ranged else None,
        "situations": {n: True for n in lasting_situations(sheet) if ticked.get(key(n))},
        "details": details,
        "foe": foe,
        "used_up": {*character.used_this_turn, *had},
    }
    return RollRequest(**usual | fields)


def lacking(game: Game, sheet: Sheet, strike: Strike, request: RollRequest) -> str:
    """Why this attack has no odds yet, if more must be known of the target."""
    defense = asked_by(game, sheet, strike, request.distance).get(("against",))
    if request.against is None and not strike.is_unerring:
        return f"give the target's {(defense.noun or defense.label) if defense else 'defence'}"
    save = contests.asked_save(sheet, strike)
    if save and not save.follows_a_miss and save.bonus(request) is None:
        return f"give the target's {save.noun}"
    return ""


def lasting_situations(sheet: Sheet) -> list[str]:
    """Those that can stay ticked, since they use nothing up and no distance decides them."""
    spending = {
        key(effect.situation)
        for _, feature in sheet.hero.effects.features
        if feature.is_spent_by_a_tick
        for effect in feature.effects
    }
    return [
        name
        for name, effects in sheet.hero.effects.situations.items()
        if key(name) not in spending and any(each.situation for each in effects)
    ]


def struck(sheet: Sheet, name: str, result: Result, already: int = 0) -> Change | None:
    """What an attack leaves behind: a hurt target, spent bonuses, and whatever it earns back.

    A hit that only the referee can call does none of that. `already` is the damage of this result
    that has been counted before.
    """
    strike = sheet.rollable.get(name)
    if not isinstance(strike, Strike):
        return None
    hurt = _hurt(sheet, strike, result, already)
    drops = sheet.character.target.hit_points and hurt and hurt.edits.get(_HIT_POINTS) == 0
    criticals = 0 if already else sum(each.outcome.critical for each in result.throws)
    gained = earned(sheet, strike.wielded.scope, criticals, int(bool(drops)))
    return together(hurt, gained) if gained else hurt


def _hurt(sheet: Sheet, strike: Strike, result: Result, already: int) -> Change | None:
    foe, spell = sheet.character.target, strike.wielded.spell
    edits: dict[Path, Any] = {}
    for hit in (each for each in result.throws if each.outcome.success):
        damage = hit.outcome.damage.tally.lines() if hit.outcome.damage else ()
        for once in (each for each in (*hit.swing.bonus.lines(), *damage) if each.once):
            if (once.counted or once.dice) and once.per_target:
                edits["target", "has_had", once.once] = foe.name
            elif (once.counted or once.dice) and not spell:  # each casting has its own first hit
                edits["used_this_turn", once.once] = True
    is_idle = result.plan.awaits_a_save or (spell and spell.impact.harmless)
    dealt = 0 if is_idle else result.sure_damage - already
    drain, drained = _drained(sheet, strike, result) if dealt else (None, 0)
    if foe.hit_points is not None:  # no more than it takes to kill
        drained = min(drained, foe.hit_points + already + (foe.constitution or _DEAD_AT))
    if drain and drained:
        edits |= Health().bolstered(sheet, drained, drain.reference).edits
        if not foe.hit_points:
            return Change(f"Gain temporary hit points from {drain.title}", edits)
    if not (foe.hit_points and dealt):
        return Change("Spend a first hit's bonus", edits) if edits else None
    left = max(0, foe.hit_points - dealt)
    whom = foe.name.strip() or "The target"
    words = f"{whom} has {plural(left, 'hit point')} left" if left else f"{whom} drops"
    return Change(words, edits | {_HIT_POINTS: left})


def _has_a_drain(sheet: Sheet) -> bool:
    return any(each.impact.drains for _, each in sheet.hero.effects.features)


def _drained(sheet: Sheet, strike: Strike, result: Result) -> tuple[Feature | None, int]:
    """The spell whose damage becomes temporary hit points, even from a weapon, and how many."""
    if spell := strike.wielded.spell:
        return spell, result.sure_damage * spell.impact.drains
    held = held_spells.held_in(sheet.hero, strike.wielded)
    if not (held and held.spell.impact.drains):
        return None, 0
    label, hits = key(held_spells.label_of(sheet.hero, held)), result.throws
    return held.spell, sum(each.amounts.get(label, 0) for each in hits if each.outcome.success)


def marked(feature: Feature) -> dict[Path, Any]:
    """What using it does to the target. A fresh mark has its first hit still to come."""
    if not feature.marks:
        return {}
    fresh: dict[Path, Any] = {("target", "has_had", key(feature.reference)): None}
    return fresh | (
        {("target", "situations", key(feature.marks)): True} if feature.marks_by_a_tick else {}
    )


def bound_to_the_target(sheet: Sheet) -> Iterator[tuple[Path, Feature]]:
    """What counts against one target for as long as it is on, and so ends with that target."""
    features = sheet.hero.effects.features
    return ((at, each) for at, each in features if each.marks and not each.marks_by_a_tick)


def lapsed_postures(game: Game, character: Character) -> dict[Path, object]:
    """What the end of a turn takes from the target."""
    old = (e for e in game.targets.postures if e.fresh_mark not in ("", *character.used_this_turn))
    held = (each for each in old if each.question.path[-1] in character.target.details)
    return {("target", *each.question.path): None for each in held}


def target_gone(game: Game, character: Character) -> Change:
    """An enemy and its conditions last no longer than the fight."""
    ticked = character.conditions.keys() & game.conditions.of_target.keys()
    edits: dict[Path, Any] = dict.fromkeys(("conditions", name) for name in ticked)
    return Change(
        "Clear the target", edits | ({("target",): NO_FOE} if character.target != NO_FOE else {})
    )


def without_target(game: Game, sheet: Sheet) -> Sheet:
    """For paper and stat blocks, which outlast any one enemy."""
    change = target_gone(game, sheet.character)
    return game.compute(applied(sheet.character, change)) if change.edits else sheet
