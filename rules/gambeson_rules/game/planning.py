"""From what the player asks for to a game's plan, with what is ticked and what it costs."""

from functools import partial

from gambeson_rules.character.editing import together
from gambeson_rules.character.feature_parts import SLOT, Occasion
from gambeson_rules.character.prepared import SpellRoom
from gambeson_rules.engine.fields import Field
from gambeson_rules.engine.moment import RUN_DAMAGE, Moment
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.engine.stat import Stat
from gambeson_rules.engine.strike import Strike
from gambeson_rules.errors import RulesError
from gambeson_rules.game import Game, contests
from gambeson_rules.magic import held_spells, spell_attacks
from gambeson_rules.rolls import riders, roll_fields
from gambeson_rules.rolls.plan import Plan, Progress, Swing, Verdict, as_one
from gambeson_rules.rolls.request import Incoming, RollRequest
from gambeson_rules.text import key
from gambeson_rules.upkeep.paying import slots_for
from gambeson_rules.upkeep.regaining import by_itself
from gambeson_rules.upkeep.spending import slots_from
from gambeson_rules.upkeep.timing import spent_by_roll


def roll_questions(game: Game, sheet: Sheet, subject: Strike | Stat) -> tuple[Field, ...]:
    """What the roll dialog asks, as paths into a `RollRequest`."""
    if isinstance(subject, Stat):
        own, tallies = game.dice.check_fields(subject), [subject.tally]
    elif subject.is_unerring:
        own, tallies = (roll_fields.DAMAGE_MODIFIER,), [subject.damage]
    else:
        own, tallies = game.attack_fields(sheet, subject), [subject.attack, subject.damage]
        if subject.has_routine:
            own += (Field(("full",), game.weapons.full_attack, "flag"),)
    if isinstance(subject, Strike) and (save := contests.asked_save(sheet, subject)):
        field = save.field(sheet.character.target)
        own = (field, *own) if subject.is_unerring else (*own, field)
    names = sheet.situations(*tallies)
    if any(feature.cost.pool == SLOT for _, feature in riders.paid_features(sheet, names)):
        slots = {"": "The lowest left"} | {s.name: s.label for s in slots_from(sheet, 1)}
        own = (*own[:1], Field(("slots",), "Spell slot", "choice", slots), *own[1:])
    return (*own, *riders.situation_fields(sheet, names, own))


def roll_plan(game: Game, sheet: Sheet, name: str, request: RollRequest) -> Plan:
    """The roll of `sheet.rollable[name]`. Raises a `RulesError` if the rules refuse it."""
    made = _with_its_costs(game, sheet, name, request)
    if not made.is_one_attack:
        return made
    return made._replace(aftermath=lambda ends: made.aftermath([as_one(ends)]))


def _with_its_costs(game: Game, sheet: Sheet, name: str, request: RollRequest) -> Plan:
    moment = _moment(game, sheet, request)
    seen = game.seen_at(sheet, moment)
    if moment.situations and (idle := riders.outdone(seen, name)):
        ticks = (effect.situation for power in idle for effect in power.paid_ticks)
        if (fewer := request.unticking(ticks)) != request:
            made = _with_its_costs(game, sheet, name, fewer)
            said = (f"{each.title} does not stack with the rest, and is not used." for each in idle)
            return made._replace(notes=(*made.notes, *said))
    made = _unpaid_plan(game, seen, name, request)
    if isinstance(sheet.rollable[name], Strike):
        made = _with_later_attacks(game, sheet, name, request, made)
        made = _delivering(seen, name, made)
    spent = spent_by_roll(sheet, isinstance(sheet.rollable[name], Strike), moment.situations)
    if not (moment.situations or spent):
        return made
    pay = partial(riders.payment, seen, moment.situations, request.slots)
    return made.followed_by(pay).followed_by(lambda _: spent)


def sheet_for(game: Game, sheet: Sheet, request: RollRequest) -> Sheet:
    """The character's numbers with all that `request` ticks."""
    return game.seen_at(sheet, _moment(game, sheet, request))


def _with_later_attacks(
    game: Game, sheet: Sheet, name: str, request: RollRequest, made: Plan
) -> Plan:
    """Later attacks go without what has ended, counts once a turn or cannot be paid for."""
    first = _moment(game, sheet, request)
    seen = game.seen_at(sheet, first)
    once = any(key(each.situation) in {"", *first.situations} for each in seen.hero.effects.once)
    paid_ahead = first.situations - set(map(key, request.added))
    limits = [each for _, _, each in riders.allowances(seen, paid_ahead, request.slots)]
    touches = held.spell.running.touches if (held := _held_in(seen, name)) else 0
    is_routine = len(made.swings) > 1
    ends = is_routine and spent_by_roll(seen, True, ()) is not None
    counts_runs = is_routine and RUN_DAMAGE in seen.hero.effects.spellings
    if made.is_one_attack or not (once or limits or touches or ends or counts_runs):
        return made
    swings = {first: made.swings}

    def later(place: int, so_far: Progress) -> Swing:
        left = first.situations.difference(*(e.situations for e in limits if e.is_spent(so_far)))
        moment = first._replace(situations=left, has_hit=once and so_far.hits > 0)
        moment = moment._replace(
            delivered=touches if so_far.hits >= touches else 0,
            has_attacked=ends and so_far.throws > 0,
            run=so_far.run * counts_runs,
        )
        if moment not in swings:
            swings[moment] = _unpaid_plan(game, game.seen_at(sheet, moment), name, request).swings
        return swings[moment][place] if place < len(swings[moment]) else made.swings[place]

    followed = len(made.swings) if counts_runs else min(touches, len(made.swings))
    telling_hits = max([int(once), followed, *(each.uses for each in limits if each.per_hit)])
    return made._replace(
        swings=tuple(
            swing._replace(later=partial(later, place), telling_hits=telling_hits)
            for place, swing in enumerate(made.swings)
        )
    )


def _held_in(sheet: Sheet, name: str) -> held_spells.Held | None:
    strike = sheet.rollable[name]
    return held_spells.held_in(sheet.hero, strike.wielded) if isinstance(strike, Strike) else None


def _delivering(sheet: Sheet, name: str, made: Plan) -> Plan:
    if not (held := _held_in(sheet, name)):
        return made
    return made.followed_by(partial(held_spells.delivered, held))


def _moment(game: Game, sheet: Sheet, request: RollRequest) -> Moment:
    """A box of the game's own, such as Charge, also ticks the situation of that name."""
    effects = sheet.hero.effects
    ticked = riders.ticked_in(sheet, request)
    if request.details:
        ticked += [name for name in effects.situations if request.details.get(key(name)) is True]
    return Moment.ticking(ticked)._replace(
        slot_level=SpellRoom.named(slots_for(sheet, request.slots)).slot_level if ticked else 0,
        distance=request.distance if effects.heeds_distance else None,
        used_up=request.used_up,
        bars=game.targets.bars(request.foe),
    )


def _unpaid_plan(game: Game, sheet: Sheet, name: str, request: RollRequest) -> Plan:
    subject = sheet.rollable[name]
    if isinstance(subject, Stat):
        check = game.dice.check_plan(sheet, subject, request)
        occasions = (
            (Occasion.INITIATIVE, Occasion.INITIATIVE_TOP_UP) if name == "initiative" else ()
        )
        if regained := together(*(by_itself(sheet, each) for each in occasions)):
            return check.followed_by(lambda _: regained)
        return check
    if subject.blocked:
        raise RulesError(subject.blocked)
    spell = subject.wielded.spell

    def plan_at(moment: Moment) -> Plan:
        seen = sheet if moment == sheet.hero.moment else game.seen_at(sheet, moment)
        strike = seen.rollable[name]
        return _attack(game, seen, strike if isinstance(strike, Strike) else subject, request)

    made = contests.contested(game, sheet, subject, request, plan_at)
    made = game.targets.guarded(made, sheet, subject, request)
    return (
        spell_attacks.paid_for(made, sheet, subject.wielded.path, spell)
        if spell and not spell.is_spell
        else made
    )


def _attack(game: Game, sheet: Sheet, strike: Strike, request: RollRequest) -> Plan:
    if strike.is_unerring:
        return spell_attacks.unerring_plan(sheet, strike, request)
    whole = request.model_copy(update={"full": True}) if strike.wielded.casts_rays else request
    extra = f", and {request.damage_modifier} once" if request.damage_modifier else ""
    damage = f"{strike.damage_stat.text}{extra}"
    return game.attack_plan(sheet, strike, whole)._replace(damage=damage)


def defend(game: Game, sheet: Sheet, incoming: Incoming) -> list[Verdict]:
    """An enemy's attack against each defence; empty until enough of it is known."""
    natural, verdicts = incoming.natural, []
    is_decided = game.dice.natural_hit(sheet.hero, natural) is not None
    for stat in game.defense.targets(sheet):
        hit = game.dice.hits(sheet.hero, natural, incoming.total, game.defense.needed(stat))
        if hit is not None:
            verdict = Verdict(stat.name, stat.label, stat.value, hit)
            always = f"a natural {natural} always {'hits' if hit else 'misses'}"
            notes = (always if is_decided else "", game.defense.note(sheet, incoming, verdict))
            verdicts.append(verdict._replace(note="; ".join(filter(None, notes))))
    return verdicts
