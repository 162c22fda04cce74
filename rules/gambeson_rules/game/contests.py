"""What a spell must come through besides its attack roll: spell resistance, and a save."""

from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

from gambeson_rules.character.features import Feature
from gambeson_rules.character.foe import Foe
from gambeson_rules.engine.fields import Field
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.moment import Moment
from gambeson_rules.engine.own_names import as_cast, caster_level
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.engine.spells import HARD_SAVE, has_dc, save_of, spell_amount, spell_dc
from gambeson_rules.engine.stat import Stat
from gambeson_rules.engine.strike import Strike
from gambeson_rules.engine.tally import Tally, line
from gambeson_rules.errors import Path
from gambeson_rules.game import Game
from gambeson_rules.magic import held_spells
from gambeson_rules.rolls import attack_steps
from gambeson_rules.rolls.plan import Contest, Edge, Judge, Outcome, Plan, Share, Swing
from gambeson_rules.rolls.request import RollRequest
from gambeson_rules.text import key

SAVED = key("The target saved")
"""The situation in which a spell deals its lesser damage."""
_SHARES = {"half": Share.HALF, "negates": Share.NOTHING}
_FOR_SHARES = {Share.HALF: ", for half", Share.NOTHING: ", for no damage"}
_IMMUNITY = Contest(
    Swing(Tally(), lambda *_: Outcome(False, "it is immune to magic"), sides=0, title="No check"),
    "immunity to magic",
    Share.NOTHING,
    noun="its immunity",
)


class AskedSave(NamedTuple):
    """A save that decides how much damage a spell deals."""

    stat: Stat
    """The character's own save of that kind, for its name and its rules."""
    share: Share
    follows_a_miss: bool = False
    """It is against the splash of a bomb that lands beside the target."""

    @property
    def noun(self) -> str:
        return f"{self.stat.label.removesuffix(' save')} save"

    @property
    def title(self) -> str:
        return f"Target's {self.noun}"

    def field(self, foe: Foe) -> Field:
        """For one roll, in place of what is known of the target."""
        known = str(foe.saves.get(save_key(self.stat), "its bonus"))
        return Field(("details", "save"), self.title, placeholder=known)

    def bonus(self, request: RollRequest) -> int | None:
        typed: int | None = attack_steps.detail(request, self.field(request.foe))
        return request.foe.saves.get(save_key(self.stat)) if typed is None else typed


def save_key(save: Stat) -> str:
    """What `Foe.saves` calls it."""
    return save.name.removeprefix("save.")


def asked_save(sheet: Sheet, strike: Strike) -> AskedSave | None:
    """Returns None if there is no save, or if it is about something other than damage."""
    spell = strike.wielded.spell
    if not (spell and spell.impact.save and has_dc(sheet.hero, spell)):
        return None
    save = save_of(sheet.hero, strike.wielded.path, spell)
    share = _SHARES.get(key(save.outcome).removeprefix("for_"))
    if " then " not in save.outcome and any(key(e.situation) == SAVED for e in spell.effects):
        share = Share.OTHERWISE
    stat = next((each for each in sheet.saves if key(save.against)[:3] == save_key(each)[:3]), None)
    return AskedSave(stat, share, bool(spell.impact.splash)) if stat and share else None


def awaits_a_save(sheet: Sheet, strike: Strike, request: RollRequest) -> bool:
    """Whether the target has a save that the plan cannot throw, so its damage is not final."""
    spell = strike.wielded.spell
    if not (spell and spell.impact.save) or spell.impact.splash or _has_saved(request):
        return False
    asked = asked_save(sheet, strike)
    return asked is None or asked.bonus(request) is None


def _has_saved(request: RollRequest) -> bool:
    return any(on and key(name) == SAVED for name, on in request.situations.items())


def contested(
    game: Game,
    sheet: Sheet,
    strike: Strike,
    request: RollRequest,
    plan_at: Callable[[Moment], Plan],
) -> Plan:
    """The plan as things stand, with each contest that enough is known of the target to throw."""
    hero, spell, moment = sheet.hero, strike.wielded.spell, sheet.hero.moment
    plan = plan_at(moment)
    if spell is None:
        held = held_spells.still_held(hero, strike.wielded)
        if not (held and (barrier := _barrier(game, hero, *held, request.foe))):
            return plan
        plan = _or_else(plan, plan_at(moment._replace(delivered=held.spell.running.touches)))
        return _with_contests(plan, barrier._replace(if_lost=Share.OTHERWISE), None)
    save = None if _has_saved(request) else _save(game, sheet, strike, spell, request)
    if save and spell.impact.splash:
        thrown = save.swing._replace(title=f"{save.swing.title} after a miss")
        save = plan.splash and save._replace(swing=thrown, splash=plan.splash)
    elif save and save.if_lost is Share.OTHERWISE:
        plan = _or_else(plan, plan_at(moment._replace(situations=moment.situations | {SAVED})))
    barrier = _barrier(game, hero, strike.wielded.path, spell, request.foe)
    return _with_contests(plan, barrier, save)._replace(
        awaits_a_save=awaits_a_save(sheet, strike, request)
    )


def _with_contests(plan: Plan, barrier: Contest | None, save: Contest | None) -> Plan:
    return plan._replace(swings=tuple(s._replace(barrier=barrier, save=save) for s in plan.swings))


def _barrier(game: Game, hero: Hero, path: Path, spell: Feature, foe: Foe) -> Contest | None:
    """A caster level check. Feats do not help a spell that has an item's caster level."""
    if spell.spell.resisted and game.targets.is_immune_to_magic(foe):
        return _IMMUNITY
    if not (spell.spell.resisted and (needed := foe.spell_resistance)):
        return None
    if barrier := game.targets.own_barrier(needed, caster_level(hero, spell)):
        return barrier
    check = Tally(line("Caster level", caster_level(hero, spell)))
    if path[:1] != ("items",) or spell.casting.caster_level is None:
        casters = hero.character.casters(spell.casting.cast_as)[:1]
        own = (key(f"caster_check.{each.name}") for each in casters)
        check = hero.stack(check, *as_cast(spell, hero.bonuses("caster_check", *own)))

    def judge(natural: int, total: int) -> Outcome:
        if game.dice.beats(total, needed):
            return Outcome(True, "overcomes its spell resistance")
        return Outcome(False, "stopped by its spell resistance")

    swing = game.dice.swing(check, judge, Edge())._replace(title="Caster level check")
    return Contest(swing, f"spell resistance {needed}", Share.NOTHING)


def _save(
    game: Game, sheet: Sheet, strike: Strike, spell: Feature, request: RollRequest
) -> Contest | None:
    asked, hero, foe, path = asked_save(sheet, strike), sheet.hero, request.foe, strike.wielded.path
    if asked is None or (bonus := asked.bonus(request)) is None:
        return None
    dc, shares = spell_dc(hero, path, spell).value, (asked.share, Share.WHOLE)
    if asked.share is Share.HALF:
        shares = game.targets.halving_shares(foe, asked.stat.name)
    saves, fails = (_FOR_SHARES.get(each, "") for each in shares)

    def judge(natural: int, total: int) -> Outcome:
        decided = game.dice.natural_check(asked.stat, natural)
        if game.dice.beats(total, dc) if decided is None else decided:
            return Outcome(False, f"it saves{saves}")
        return Outcome(True, f"it fails its save{fails}")

    edge = Edge(
        ("Magic Resistance",) * (foe.magic_resistance and spell.is_spell),
        ("how the spell was cast",) * (spell_amount(hero, path, spell, HARD_SAVE) > 0),
    )
    swing = game.dice.swing(Tally(line(asked.title, bonus)), judge, edge)
    return Contest(swing._replace(title=asked.title), f"DC {dc}", *shares)


def _or_else(plan: Plan, lesser: Plan) -> Plan:
    """Lets each hit of `plan` know what it would deal in `lesser`."""
    pairs = zip(plan.swings, (*lesser.swings, *plan.swings[len(lesser.swings) :]), strict=False)

    @cache
    def paired(swing: Swing, other: Swing) -> Swing:
        return swing._replace(judge=partial(judged, swing.judge, other.judge))

    def judged(judge: Judge, other: Judge, natural: int, total: int) -> Outcome:
        outcome, rival = judge(natural, total), other(natural, total)
        if outcome.confirm and rival.confirm:
            return outcome._replace(confirm=paired(outcome.confirm, rival.confirm))
        if outcome.confirm:  # only the spell could have made it a critical hit
            plain = outcome.confirm._replace(judge=lambda *_: rival)
            return outcome._replace(confirm=paired(outcome.confirm, plain))
        damage = outcome.damage and outcome.damage._replace(otherwise=rival.damage)
        return outcome._replace(damage=damage)

    return plan._replace(swings=tuple(paired(*each) for each in pairs))
