"""Casting a spell: the ways to pay for it, and all that follows."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gambeson_rules.character.editing import Change, Offer, value_at
from gambeson_rules.character.effects import ITSELF
from gambeson_rules.character.feature_parts import SLOT, Regained
from gambeson_rules.character.features import ALWAYS_PREPARED, AT_WILL, RITUAL_ONLY, Feature
from gambeson_rules.character.prepared import SpellRoom
from gambeson_rules.dice.algebra import bounds, joined, split
from gambeson_rules.dice.expression import Expression
from gambeson_rules.dice.faces import Faces
from gambeson_rules.dice.roller import Roll, roll
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.names import SPELL_LIKE
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.engine.spells import (
    is_known_spell,
    save_text,
    spell_amount,
    spell_bonuses,
    spell_dice,
)
from gambeson_rules.engine.stat import Stat
from gambeson_rules.engine.tally import line
from gambeson_rules.engine.wielding import spell_key
from gambeson_rules.errors import Path
from gambeson_rules.magic import held_spells, preparing
from gambeson_rules.magic.preparing import Readied
from gambeson_rules.text import key
from gambeson_rules.upkeep.health import BEST_HEALING_TAKEN, Health, as_received
from gambeson_rules.upkeep.paying import amounts, paid, price_of, prices_of
from gambeson_rules.upkeep.regaining import levels_of
from gambeson_rules.upkeep.spending import spend, with_its_action
from gambeson_rules.upkeep.timing import (
    kept_up,
    lasting,
    set_running,
)


class Way(NamedTuple):
    """One way to pay for a spell."""

    label: str
    slots: str = ""
    metamagic: tuple[str, ...] = ()
    readied: Readied | None = None
    """The prepared spell that it uses up."""
    warning: str = ""
    amount: int | None = None
    """The charges that the player has picked to spend. Each above 1 raises it by a level."""
    paid_by: Path = ()
    """The power that pays in place of a slot."""
    is_again: bool = False
    """The spell is already running, and only does its work once more."""

    def applied_to(self, spell: Feature) -> Feature:
        if self.is_again:
            return spell
        level = SpellRoom.named(self.slots).slot_level if self.slots else None
        if self.amount:
            level = (spell.casting.spell_level or 0) + self.amount - 1
        running = {"cast_at": level, "cast_with": self.metamagic, "amount": self.amount}
        return spell.updated(running=running)


def ways(sheet: Sheet, spell: Feature, metamagic: Sequence[str] = (), path: Path = ()) -> list[Way]:
    """The likeliest way comes first. One that the rules forbid is kept, with a warning.

    An item's spell needs its `path`, which tells whose charges it takes.
    """
    if spell.payer != SLOT and (picks := amounts(sheet, path, spell)):
        level = spell.casting.spell_level or 0
        return [Way(f"{label}: level {level + n - 1}", amount=n) for n, label in picks]
    if spell.payer != SLOT and (price := price_of(sheet, path, spell)):
        cost = f", for {price.amount}" * (price.amount != 1)
        free = Way(f"Its uses: {price.left} left{cost}")
        paid_ways = _or_with_slots(sheet, spell, metamagic)
        return [free, *paid_ways] if price.left else [*paid_ways, free]
    if AT_WILL in spell.tags:
        return [Way("At will", "", tuple(metamagic)), *_or_with_slots(sheet, spell, metamagic)]
    if RITUAL_ONLY in spell.tags:
        return [Way("As a ritual")]
    takes_no_slot = path[:1] == ("items",) or SPELL_LIKE in spell.tags or not sheet.hero.book.magic
    if takes_no_slot and not spell.payer:
        return [Way("At will")]
    chosen, slots = tuple(metamagic), preparing.usable_slots(sheet, spell, metamagic)
    shelves = preparing.shelves_for(sheet, spell, metamagic)
    readied = preparing.readied_beside(sheet, spell)
    pooled = [e.prepared.metamagic for e in readied if e.spell is spell and e.prepared.room.is_pool]
    is_ready = () in pooled or any(set(each) == set(chosen) for each in pooled)
    is_ready = is_ready or ALWAYS_PREPARED in spell.tags
    warning = f"{spell.title} is not prepared." if shelves and not is_ready else ""
    warning = preparing.too_high(sheet, spell) or warning
    found = [
        Way(f"{stat.label}: {sheet.left(stat.name)} left", stat.name, chosen, warning=warning)
        for stat in slots
    ]
    found.append(Way("No slot", "", chosen, warning="" if slots else warning))
    if not slots and preparing.level_with(sheet, spell, metamagic) and _has_class(sheet, spell):
        found[-1] = found[-1]._replace(warning="You have no slot high enough.")
    waiting = [e for e in readied if not (e.prepared.used or e.prepared.room.is_pool)]
    added = preparing.added_in_casting(sheet, chosen)
    own = [_as_prepared(each, added) for each in waiting if each.spell is spell]
    own.sort(key=lambda way: set(way.metamagic) != set(chosen))
    altered = _with_prepared_metamagic(sheet, spell, pooled, added) if added == list(chosen) else []
    found = [*found, *altered] if is_ready else [*altered, *found]
    others = [each for each in waiting if each.spell is not spell and is_spontaneous(sheet, spell)]
    distinct: dict[str, Way] = {}
    for way in (*own, *_in_place_of(others, slots, chosen), *found):
        distinct.setdefault(way.label, way)
    again = [Way("Again, while it lasts", is_again=True)] * (
        spell.impact.heals_again and spell.is_on
    )
    return [*again, *distinct.values(), *(() if chosen else free_ways(sheet, path, spell))]


def _or_with_slots(sheet: Sheet, spell: Feature, metamagic: Sequence[str]) -> list[Way]:
    slots = preparing.usable_slots(sheet, spell, metamagic) if spell.cost.or_slot else []
    return [Way(f"{s.label}: {sheet.left(s.name)} left", s.name, tuple(metamagic)) for s in slots]


def free_ways(sheet: Sheet, path: Path, spell: Feature) -> Iterator[Way]:
    """Powers can cast without a slot, as a bonded object casts any spell that is unopposed."""
    if not (is_known_spell(path, spell) and spell.casting.spell_level):
        return
    caster = preparing.caster_of(sheet.character, spell)
    for at, power in sheet.hero.effects.features:
        if power.gives_back.what != Regained.FREE_CASTING or not caster:
            continue
        is_its_class = at[0] != "classes" or value_at(sheet.character, at[:2]).name == caster.name
        is_in_reach = spell.casting.spell_level in levels_of(power)
        if is_its_class and is_in_reach and not preparing.is_opposed(sheet, caster, spell):
            adds = tuple({key(each.situation) for each in power.effects if each.situation})
            left = (price := price_of(sheet, at, power)) and f": {price.left} left"
            warning = "" if preparing.usable_slots(sheet, spell) else "You cannot cast so high."
            yield Way(f"{power.title}{left or ''}", "", adds, warning=warning, paid_by=at)


def is_spontaneous(sheet: Sheet, spell: Feature) -> bool:
    """Whether it can take a prepared spell's place."""
    is_tagged = not {"spontaneous", ALWAYS_PREPARED}.isdisjoint(spell.tags)
    return is_tagged or spell_amount(sheet.hero, (), spell, "spontaneous") > 0


def _has_class(sheet: Sheet, spell: Feature) -> bool:
    return bool(spell.casting.cast_as and sheet.character.casters())


def _as_prepared(readied: Readied, added: Sequence[str]) -> Way:
    slots = readied.prepared.slots
    label = f"Prepared: {readied.title}, level {SpellRoom.named(slots).slot_level}"
    return Way(label, slots, (*readied.prepared.metamagic, *added), readied)


def _with_prepared_metamagic(
    sheet: Sheet, spell: Feature, prepared: Sequence[tuple[str, ...]], added: Sequence[str]
) -> list[Way]:
    """A spell that is prepared with metamagic in a pool can use any slot high enough."""
    return [
        Way(
            f"{preparing.with_metamagic(spell, feats)}, {stat.label}: {sheet.left(stat.name)} left",
            stat.name,
            (*feats, *added),
        )
        for feats in filter(None, prepared)
        for stat in preparing.usable_slots(sheet, spell, feats)
    ]


def _in_place_of(
    waiting: Sequence[Readied], slots: Sequence[Stat], metamagic: tuple[str, ...]
) -> Iterator[Way]:
    """A spell can take the place of a prepared one, as a cleric's cures do."""
    usable = {key(stat.name) for stat in slots}
    for each in waiting:
        if (name := each.prepared.slots) in usable:
            yield Way(
                f"In place of {each.title}, level {SpellRoom.named(name).slot_level}",
                name,
                metamagic,
                each,
            )


def cast(sheet: Sheet, path: Path, spell: Feature, way: Way, on_self: bool = True) -> Change:
    """Pay for it, and keep track of it if it lasts. Its effects count only if `on_self`."""
    if way.is_again:
        return Change(f"Use {spell.title}", {})
    as_cast, change = way.applied_to(spell), Change("", {})
    is_rolled = spell.impact.damage or spell.impact.attack
    roll = Offer("", f"weapon.{spell_key(path)}") if is_rolled else None
    if spell.casting.fizzled and spell.impact.attack:  # its roll is refused, so nothing is paid
        return Change(f"Try {spell.title}", {}, offer=roll)
    touches = held_spells.touches_for(sheet.hero, path, as_cast)
    as_cast = as_cast.updated(running={"touches": touches})
    bears = any(effect.only_for != ITSELF for effect in spell.effects)
    if spell.asks_on_whom and not on_self:
        if spell.timing.concentration:
            change = kept_up(sheet, path, as_cast).plus({(*path, "active"): False})
        elif is_rolled and not spell.active:
            change = change.plus({(*path, "running"): as_cast.running})
    elif bears or spell.timing.duration or spell.timing.concentration:
        change = set_running(sheet, path, as_cast)
    elif is_rolled:
        change = change.plus({(*path, "running"): as_cast.running})
    payment = with_its_action(sheet, spell, _payment(sheet, path, as_cast, way))
    return Change(
        f"Cast {preparing.with_metamagic(spell, way.metamagic)}",
        change.edits | payment.edits | held_spells.after_casting(sheet.hero, path, touches),
        note="Your weapon holds it" if touches else save_text(sheet.hero, path, as_cast),
        offer=None if touches else roll,
    ).warned(way.warning, change.warning, payment.warning)


def _payment(sheet: Sheet, path: Path, spell: Feature, way: Way) -> Change:
    """The slot, the spell's own price, and that of its metamagic."""
    level, feats = spell.casting.spell_level or 0, preparing.metamagic_entries(sheet)
    applied = [feats[name] for name in way.metamagic if name in feats]
    prices = [
        price_of(sheet, *each, spell_level=spell.running.cast_at or level) for each in applied
    ]
    if spell.cost.paid == "switch":
        by_its_way = spell.payer == SLOT or bool(spell.cost.or_slot and way.slots)
        prices += prices_of(sheet, path, spell)[by_its_way:]  # its way pays the slot
    if way.paid_by:
        prices += prices_of(sheet, way.paid_by, value_at(sheet.character, way.paid_by), "", level)
    change = paid(sheet, "", prices)
    if spell.cost.paid == "round" and (price := price_of(sheet, path, spell)):
        change = change.warned(price.warning)
    for _, feat in applied:
        if feat.metamagic_limit is not None and level > feat.metamagic_limit:
            change = change.warned(
                f"{feat.title} works on spells up to level {feat.metamagic_limit}."
            )
    if way.slots and not sheet.left(way.slots):
        change = change.warned("You have no such slot left.")
    if way.readied:
        return change.plus(preparing.marked(sheet, way.readied, used=True).edits)
    return change.plus(spend(sheet, "", {way.slots: 1}).edits)


def mended(
    health: Health,
    sheet: Sheet,
    path: Path,
    feature: Feature,
    using: Change,
    on_self: bool,
    faces: Faces,
) -> tuple[Change, Roll]:
    """Adds to `using` the healing or the temporary hit points that the feature rolls."""
    dice = mending_dice(sheet, path, feature)
    rolled = roll(as_received(sheet, dice) if on_self and feature.impact.heals else dice, faces)
    if feature.impact.heals:
        gain = health.healed(sheet, max(0, rolled.total))
    else:
        gain = health.bolstered(sheet, max(0, rolled.total), feature.reference)
    if on_self:
        note = "; ".join(filter(None, (gain.name, gain.note)))
    else:
        gain = _for_another(health, sheet, path, feature, gain.name, dice)
        note = gain.note
    return using.plus(gain.edits)._replace(note=note), rolled


def _for_another(
    health: Health, sheet: Sheet, path: Path, spell: Feature, gift: str, dice: Expression
) -> Change:
    """What healing someone else does for the healer, and its note for the log."""
    notes, edits = [f"{gift}, for another"], {}
    low, high = bounds(dice)
    for _, ward in lasting(sheet) if spell.impact.heals and low < high else ():
        if any(effect.target == BEST_HEALING_TAKEN for effect in ward.effects):
            notes.append(f"{high} if they are under {ward.title}")
    if spell.impact.heals and is_known_spell(path, spell) and spell.casting.spell_level:
        hero = sheet.hero.with_slot(spell.running.cast_at or spell.casting.spell_level)
        if (share := hero.amount("healers_share")) > 0:
            edits = health.healed(sheet, share).edits
            notes.append(f"you heal {share}")
    return Change("", edits, note="; ".join(notes))


def mending_dice(sheet: Sheet, path: Path, spell: Feature) -> Expression:
    """What it heals, or gives in temporary hit points."""
    hero = sheet.hero.with_slot(spell.running.cast_at or spell.casting.spell_level or 0)
    dice = spell_dice(hero, path, spell, "heals" if spell.impact.heals else "temporary")
    if spell.impact.heals and "spell_healing" in hero.effects.spellings:
        dice = spell_bonuses(hero, path, spell, "spell_healing", line(spell.title, dice)).expression
    if not (spell.impact.heals and is_known_spell(path, spell)):
        return dice
    fixed, terms = (bounds(dice)[1], ()) if hero.amount("best_healing") else split(dice)
    return joined(fixed + hero.amount("healing"), terms)


def failure_chance(sheet: Sheet, path: Path, spell: Feature) -> int:
    caster, hero = preparing.caster_of(sheet.character, spell), sheet.hero
    if not (caster and caster.arcane and is_known_spell(path, spell)):
        return 0
    if "spell_failure" not in hero.rules:
        return 0
    still = "no_gestures" in spell.tags or spell_amount(hero, path, spell, "no_gestures") > 0
    # A bard's ease in armor is for bard spells alone.
    if others := {each.name for each in sheet.character.casters() if each.arcane} - {caster.name}:
        bare = {"features": (), "subclasses": ()}
        classes = (c.model_copy(update=bare) if c.name in others else c for c in hero.classes)
        hero = Hero(sheet.character.model_copy(update={"classes": tuple(classes)}), hero.book)
    return 0 if still else hero.value("spell_failure")


def risked(sheet: Sheet, path: Path, spell: Feature, casting: Change) -> Change:
    """Offers the roll for arcane spell failure. A spell that is lost is still paid for."""
    if not (chance := failure_chance(sheet, path, spell)):
        return casting
    effects = (at for at in casting.edits if "spent" not in at and at[0] != "prepared")
    lost = Change(f"Lose {spell.title}", {at: value_at(sheet.character, at) for at in effects})
    text = f"Armor spoils {spell.title} {chance}% of the time."
    return casting._replace(offer=Offer(text, "spell_failure", None, casting.offer, lost))
