"""Using a spell or a power: the ways that there are, and the whole of each."""

from collections.abc import Callable, Collection, Iterator, Sequence
from enum import StrEnum
from functools import partial
from typing import NamedTuple

from gambeson_rules.advancement.prerequisites import unmet
from gambeson_rules.character.editing import Change, Offer, value_at
from gambeson_rules.character.feature_parts import SLOT, Recipient, Regained
from gambeson_rules.character.features import Feature
from gambeson_rules.dice.faces import Faces, TypedFaces
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.engine.spells import save_text, spell_rounds
from gambeson_rules.engine.wielding import spell_key
from gambeson_rules.errors import Path
from gambeson_rules.game import Game, answers
from gambeson_rules.game.consequences import is_cut_short
from gambeson_rules.game.targeting import marked
from gambeson_rules.magic import casting, preparing
from gambeson_rules.magic.side_effects import curable, with_side_effects
from gambeson_rules.text import key
from gambeson_rules.upkeep import regaining, timing
from gambeson_rules.upkeep.health import Vitality
from gambeson_rules.upkeep.paying import amounts, paid, paid_to_use, prices_of
from gambeson_rules.upkeep.spending import slots_from, with_its_action


class Target(StrEnum):
    """Whom a use is on, in the words of its button."""

    NOBODY = "Use"
    SELF = "On myself"
    ANOTHER = "On another"


class Use(NamedTuple):
    """One way to use a spell or a power."""

    label: str
    """It is such as "3 charges". Uses that differ only in their target share a label."""
    target: Target
    change: Callable[[Faces | None], Change]
    """The change pays, starts and rolls. Without dice, as for a preview, nothing is rolled."""
    extras: tuple[answers.Extra, ...] = ()
    with_extras: "Callable[[Collection[str]], Use] | None" = None
    """The same use, with those of its extras ticked."""


def ways_to_use(game: Game, sheet: Sheet, path: Path, metamagic: Sequence[str] = ()) -> list[Use]:
    """There is always one way at least. One that the rules forbid has a warning."""
    feature: Feature = value_at(sheet.character, path)
    if feature.gives_back.is_used:
        payment = paid_to_use(sheet, path, feature).warned("It would give nothing back.")
        wasted = Use("Nothing to give back", Target.NOBODY, lambda _: payment)
        return list(_giving_back(game, sheet, path, feature)) or [wasted]
    if feature.timing.starts and (others := list(_starting_another(game, sheet, path, feature))):
        return others
    if feature.asks_at_each_use and (asked := list(_answered(game, sheet, path, feature))):
        return asked
    options: list[tuple[str, Feature, casting.Way | None]] = [(feature.title, feature, None)]
    if _is_cast(game, feature):
        options = [
            (way.label, feature, way) for way in casting.ways(sheet, feature, metamagic, path)
        ]
    elif picks := amounts(sheet, path, feature):
        options = [(label, feature.updated(running={"amount": n}), None) for n, label in picks]
    if feature.impact.cures_one and len(held := curable(sheet, feature)) > 1:
        options = [
            (f"{label}, to cure {ill.name}", each.updated(impact={"cures": (key(ill.name),)}), way)
            for label, each, way in options
            for _, ill in held
        ]
    use = partial(used, game, sheet, path)
    return [
        Use(label, target, partial(use, each, on_self=target is not Target.ANOTHER, way=way))
        for label, each, way in options
        for target in _targets(feature)
    ]


def _answered(game: Game, sheet: Sheet, path: Path, power: Feature) -> Iterator[Use]:
    """A use for each answer to what it asks anew."""
    hero = sheet.hero
    extras = answers.extras_on_offer(hero, path, power)

    def use(label: str, answered: Feature, ticked: Collection[str] = ()) -> Use:
        whole = answers.with_extras(answered, ticked)

        def change(faces: Faces | None) -> Change:
            made = used(game, sheet, path, whole, faces).plus({(*path, "choice"): whole.choice})
            needed = timing.awaited(sheet, whole)
            too_soon = f"It lasts only during {needed[1].name}." if needed else ""
            return made.warned(answers.overspending(hero, path, whole), too_soon)

        return Use(label, Target.NOBODY, change, extras, partial(use, label, answered))

    if not power.timing.asks_anew:
        yield use(power.title, power)
    for answer, label in answers.answers(hero, power).items() if power.timing.asks_anew else ():
        yield use(label, power.updated(choice=answer))
    if power.impact.recipient:
        for_another = partial(used, game, sheet, path, power, on_self=False)
        yield Use("For someone else", Target.NOBODY, for_another)


def _starting_another(game: Game, sheet: Sheet, path: Path, power: Feature) -> Iterator[Use]:
    """Each way to use what it starts, as a chymist takes on any mutagen that she knows."""
    payment = paid_to_use(sheet, path, power)
    rounds = spell_rounds(sheet.hero, path, power)

    def change(at: Path, use: Use, faces: Faces | None) -> Change:
        lasting: dict[Path, int] = {(*at, "running", "rounds_left"): rounds} if rounds else {}
        made = use.change(faces).plus(payment.edits | lasting).warned(payment.warning)
        return made._replace(name=payment.name)

    for at, other in sheet.hero.effects.features_named(key(power.timing.starts)):
        for use in () if other.timing.starts else ways_to_use(game, sheet, at):
            label = other.title if use.label == other.title else f"{other.name}: {use.label}"
            yield Use(label, use.target, partial(change, at, use))


def needs_asking(uses: Sequence[Use]) -> bool:
    return len(uses) > 1 or any(each.extras for each in uses)


def _is_cast(game: Game, feature: Feature) -> bool:
    return game.has_spells and feature.is_cast_by_holder


def _targets(feature: Feature) -> tuple[Target, ...]:
    if feature.impact.recipient == Recipient.OTHERS:
        return (Target.ANOTHER,)
    is_shared = feature.is_spell and feature.asks_on_whom and not feature.casting.by_another
    if is_shared and feature.spell.is_personal:
        return (Target.SELF,)
    return (
        (Target.SELF, Target.ANOTHER) if is_shared or feature.impact.recipient else (Target.NOBODY,)
    )


def _giving_back(game: Game, sheet: Sheet, path: Path, power: Feature) -> Iterator[Use]:
    if power.gives_back.what == Regained.FREE_CASTING:
        yield from _free_castings(game, sheet, path)
        return
    for gain, slots, level in _gains(sheet, path, power):
        prices = prices_of(sheet, path, power, slots, level)
        cost = " and ".join(price.text(sheet) for price in prices if slots or price.amount > 1)
        label = f"{gain.name}, for {cost}" if cost else gain.name
        payment = paid(sheet, f"Use {power.title}", prices)
        change = payment.plus(gain.edits)._replace(note=label)
        yield Use(label, Target.NOBODY, partial(_with_mending, game, sheet, path, power, change))


def _with_mending(
    game: Game, sheet: Sheet, path: Path, power: Feature, change: Change, faces: Faces | None
) -> Change:
    if not (faces and power.mends):
        return change
    healed, rolled = casting.mended(game.health, sheet, path, power, change, True, faces)
    return healed._replace(note=f"{change.note}; {healed.note}", rolled=(power.title, rolled))


def _gains(sheet: Sheet, path: Path, power: Feature) -> Iterator[tuple[Change, str, int]]:
    """Yields each gain with the slots that pay for it, and the level that sets its price."""
    levels = regaining.levels_of(power)
    match power.gives_back.what:
        case Regained.USES if power.payer == SLOT:
            for stat in slots_from(sheet, levels.start):
                if (level := stat.room.slot_level) in levels and sheet.left(stat.name):
                    gains = regaining.uses(sheet, path, power, level)
                    yield from ((gain, stat.name, level) for gain in gains)
        case Regained.USES:
            yield from ((gain, "", 0) for gain in regaining.uses(sheet, path, power))
        case Regained.SLOT:
            yield from ((gain, "", 0) for gain in regaining.one_slot(sheet, power))
        case Regained.SLOT_LEVELS:
            yield from ((gain, "", 0) for gain in regaining.slot_sets(sheet, path, power))
        case Regained.NEW_SLOT:
            yield from ((regaining.new_slot(sheet, power, level), "", level) for level in levels)
        case Regained.PREPARED_SPELL:
            caster = value_at(sheet.character, path[:2]).name if path[0] == "classes" else ""
            for level in levels:
                spells = preparing.recalled(sheet, range(level, level + 1), caster)
                yield from ((gain, "", level) for gain in spells)


def _free_castings(game: Game, sheet: Sheet, path: Path) -> Iterator[Use]:
    for at, spell in sheet.hero.effects.features:
        for way in (w for w in casting.free_ways(sheet, at, spell) if w.paid_by == path):
            for target in _targets(spell):
                on_self = target is not Target.ANOTHER
                cast = partial(used, game, sheet, at, spell, on_self=on_self, way=way)
                yield Use(spell.title, target, cast)


def used(
    game: Game,
    sheet: Sheet,
    path: Path,
    feature: Feature,
    faces: Faces | None,
    on_self: bool = True,
    way: casting.Way | None = None,
) -> Change:
    """Pays for one use, starts it and rolls it. A spell with no `way` takes the likeliest."""
    if _is_cast(game, feature):
        way = way or casting.ways(sheet, feature, path=path)[0]
        feature, change = way.applied_to(feature), casting.cast(sheet, path, feature, way, on_self)
    elif on_self and not feature.is_instant:
        change = with_its_action(sheet, feature, timing.started(sheet, path, feature))
    else:
        change = with_its_action(sheet, feature, paid_to_use(sheet, path, feature))
        change = change._replace(note=save_text(sheet.hero, path, feature))
        if feature.impact.damage or feature.impact.attack:  # its roll is what pays
            roll = Offer("", f"weapon.{spell_key(path)}")
            change = change._replace(edits={(*path, "running"): feature.running}, offer=roll)
    if faces and feature.mends:
        change, rolled = casting.mended(game.health, sheet, path, feature, change, on_self, faces)
        change = change._replace(rolled=(feature.title, rolled) if rolled.pools else None)
    change = with_side_effects(sheet, path, feature, change, on_self, faces)
    if faces:
        change = timing.with_rolled_duration(sheet, path, feature, change, faces)
    if not sheet.hero.effects.is_at_hand(path, feature):
        change = change.warned(f"{value_at(sheet.character, path[:2]).title} is not at hand.")
    if feature.shape.melds and not feature.waived and (missing := unmet(sheet.hero, feature)):
        change = change.warned(f"{feature.title} needs {', '.join(missing)}.")
    if is_cut_short(sheet, feature):
        change = change.warned(f"You are in no state to keep {feature.title} up.")
    return casting.risked(sheet, path, feature, change.plus(marked(feature)))


def cast_with_typed_dice(
    game: Game,
    sheet: Sheet,
    path: Path,
    spell: Feature,
    faces: TypedFaces,
    on_self: bool,
    way: casting.Way,
) -> Change:
    """As `used`, for the Spells page, where the player can type the faces of healing dice."""
    change = used(game, sheet, path, spell, faces, on_self, way)
    if spell.mends:
        faces.finish()
    if game.health.vitality(sheet) in (Vitality.DEAD, Vitality.DYING):
        return change._replace(warning=f"You are {game.health.state(sheet)}.").warned(
            change.warning
        )
    return change
