"""Switching things on and off, and what time does to them."""

from collections.abc import Callable, Collection, Iterable, Iterator
from typing import Any, NamedTuple

from gambeson_rules.catalog.catalog import Catalog
from gambeson_rules.catalog.sections import Section
from gambeson_rules.character.character import Character
from gambeson_rules.character.editing import Change, together
from gambeson_rules.character.feature_parts import ENDING_DAMAGE, Occasion, Running
from gambeson_rules.character.features import Category, Feature
from gambeson_rules.character.prepared import SpellRoom
from gambeson_rules.dice.faces import Faces
from gambeson_rules.dice.roller import roll
from gambeson_rules.engine.pools import OWN_USES
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.engine.spells import spell_duration, spell_rounds
from gambeson_rules.engine.tally import Tally, line
from gambeson_rules.errors import Path
from gambeson_rules.text import key, plural
from gambeson_rules.upkeep import regaining
from gambeson_rules.upkeep.paying import paid, price_of, prices_of
from gambeson_rules.upkeep.spending import counted, spend

HOUR = 600
"""An hour has this many rounds."""


class Rest(NamedTuple):
    name: str = "Rest"
    rounds: int = 8 * HOUR
    renews: tuple[str, ...] = ("uses", "short_uses", "slots")
    """The families of stats that come back."""
    slots_of: tuple[str, ...] = ()
    """Whose spell slots come back, where not all do."""
    recovery: Callable[[Sheet], Change] = lambda _: Change("", {})
    """What else it does in this game, such as healing."""
    offers: tuple[str, ...] = ()
    """The families of dice that the player may spend during it, such as hit dice."""

    @property
    def is_a_night(self) -> bool:
        return self.rounds > HOUR


def time_text(sheet: Sheet, rounds: int) -> str:
    """Past ten minutes, odd rounds are left out."""
    if not sheet.hero.book.counts_minutes or rounds <= 10 or (rounds < 100 and rounds % 10):
        return plural(rounds, "round")
    hours, minutes = divmod(rounds // 10, 60)
    spans = ((hours, "hour"), (minutes, "minute"))
    return " ".join(plural(count, unit) for count, unit in spans if count)


def running(sheet: Sheet) -> Iterator[tuple[Path, Feature]]:
    return ((path, each) for path, each in sheet.hero.effects.features if each.active)


def lasting(sheet: Sheet) -> Iterator[tuple[Path, Feature]]:
    """What is running, and what the character keeps up on someone else."""
    features = sheet.hero.effects.features
    return ((path, each) for path, each in features if each.active or each.running.concentrating)


def _named(sheet: Sheet, name: str) -> list[tuple[Path, Feature]]:
    features = sheet.hero.effects.features if name.strip() else ()
    return [(path, each) for path, each in features if key(name) in each.references]


def awaited(sheet: Sheet, feature: Feature) -> tuple[Path, Feature] | None:
    """The feature without which this one does not last, if the character has it and it is off."""
    found = [each for each in _named(sheet, feature.timing.ends_with) if each[1] is not feature]
    return None if any(each.active for _, each in found) else next(iter(found), None)


def set_running(sheet: Sheet, path: Path, feature: Feature) -> Change:
    """Switches the feature on for its full duration, at no cost. One shape ends another."""
    others = _of_its_kind(sheet, path, feature)
    if others and feature.timing.at_once != "":
        feature = feature.updated(running={"order": others[0][1].running.order + 1})
        others = others[max(0, sheet.hero.own_number(feature, path, "timing", "at_once") - 1) :]
    change = kept_up(sheet, path, feature).plus({(*path, "active"): True})
    for at, other in others:
        change = change.plus(_stopped(sheet, at, other).edits)
    if (
        feature.category == Category.SHAPE
        and (earlier := sheet.hero.effects.shape)
        and earlier[0] != path
    ):
        return change.plus(_stopped(sheet, *earlier).edits)
    return change


def _of_its_kind(sheet: Sheet, path: Path, feature: Feature) -> list[tuple[Path, Feature]]:
    """Lists the other features of its kind that are on, the latest first."""
    kind = feature.timing.only_one
    others = (e for e in running(sheet) if kind and e[0] != path and e[1].timing.only_one == kind)
    return sorted(others, key=lambda each: -each[1].running.order)


def kept_up(sheet: Sheet, path: Path, feature: Feature) -> Change:
    """Its time starts, whoever it is on. Concentrating on it ends whatever else needs that."""
    rounds = spell_rounds(sheet.hero, path, feature)
    concentrating = feature.timing.concentration and not feature.casting.by_another
    fresh = feature.running.updated(
        rounds_left=rounds and max(1, rounds), elapsed=0, concentrating=concentrating, wounds=0
    )
    change = Change(f"Switch {feature.title} on", {(*path, "running"): fresh})
    if concentrating and (earlier := concentration_ended(sheet, but=path)):
        warning = f"You can concentrate on one spell only: {earlier.name}."
        return Change(change.name, earlier.edits | change.edits, warning)
    return change


def started(sheet: Sheet, path: Path, feature: Feature) -> Change:
    """As `set_running`, and paid for. What is paid each round is paid as the round ends."""
    change = set_running(sheet, path, feature)
    is_free = feature.casting.by_another or not feature.is_paid_to_run
    payment = paid(sheet, "", [] if is_free else prices_of(sheet, path, feature))
    return change.plus(payment.edits if feature.cost.paid == "switch" else {}).warned(
        payment.warning
    )


def with_rolled_duration(
    sheet: Sheet, path: Path, feature: Feature, starting: Change, faces: Faces
) -> Change:
    """Makes what is starting last for as long as the dice in its duration say."""
    fresh = starting.edits.get((*path, "running"))
    if not fresh or not (rolled := roll(spell_duration(sheet.hero, path, feature), faces)).pools:
        return starting
    rounds = max(1, rolled.total)
    timed = starting.plus({(*path, "running"): fresh.updated(rounds_left=rounds)})
    return timed.noted(f"It lasts {time_text(sheet, rounds)}")


def _stopped(sheet: Sheet, path: Path, feature: Feature) -> Change:
    edits: dict[Path, Any] = {(*path, "active"): False, (*path, "running"): Running()}
    for at, other in sheet.hero.effects.features:
        if other.uses.per and key(other.uses.per) in feature.references:
            edits |= counted(sheet, sheet.hero.effects.pools.name_for(at, other.pool), 0)
    for effect in filter(None, feature.chosen_effects if feature.active else ()):
        if effect.target.startswith(ENDING_DAMAGE) and isinstance(effect.value, int):
            ability = effect.target.removeprefix(ENDING_DAMAGE)
            earlier = sheet.character.ability_damage.get(ability, 0)
            edits["ability_damage", ability] = max(0, earlier + effect.value)
    change, now = Change(f"Switch {feature.title} off", edits), sheet.character.hit_points
    if feature.active and now.temporary and now.temporary_from == feature.reference != "":
        change = change._replace(note="temporary hit points end with it")
        return change.plus({("hit_points", "temporary"): 0})
    return change


def ended(sheet: Sheet, path: Path, feature: Feature, catalog: Catalog, added: int = 0) -> Change:
    """It may leave a condition behind, as rage does. `added` features are already on their way."""
    change = _stopped(sheet, path, feature)
    if feature.category == Category.SHAPE:  # the spell that gave the shape is over with it
        for spell in _named(sheet, feature.timing.ends_with):
            change = change.plus(_stopped(sheet, *spell).edits if spell[1].is_spell else {})
    if not (feature.timing.afterwards and feature.active):
        return change
    rounds = sheet.hero.own_number(feature, path, "timing", "afterwards_rounds")
    if feature.timing.afterwards_rounds != "" and rounds <= 0:
        return change
    place, condition = _condition(sheet.character, feature.timing.afterwards, catalog, added)
    fields = condition | {"active": True, "running": {"rounds_left": rounds or None}}
    if condition.get("asks") == "number":  # it has levels, as exhaustion does, and gains one
        earlier = condition["choice"] if condition["active"] else None
        fields["choice"] = 1 + (earlier if isinstance(earlier, int) else 0)
    note = condition["name"] + (f" for {time_text(sheet, rounds)}" if rounds else "")
    return change.plus({("features", place): fields})._replace(note=note)


def all_ended(sheet: Sheet, features: Iterable[tuple[Path, Feature]], catalog: Catalog) -> Change:
    edits: dict[Path, Any] = {}
    notes, added = [], 0
    for path, feature in features:
        ending = ended(sheet, path, feature, catalog, added)
        added += ("features", len(sheet.character.features) + added) in ending.edits
        edits |= ending.edits
        notes.append(f"{feature.title} ends" + (f"; {ending.note}" if ending.note else ""))
    return Change("", edits, note=". ".join(notes))


def _condition(
    character: Character, name: str, catalog: Catalog, added: int
) -> tuple[int, dict[str, Any]]:
    """Its place among the features, and its fields: the character's own, or else a new one."""
    for place, each in enumerate(character.features):
        if key(name) in each.references:
            return place, dict(each)
    listing = catalog.find(name, Section.CONDITIONS)
    return len(character.features) + added, dict(listing.entry) if listing else {"name": name}


def spent_by_roll(sheet: Sheet, is_attack: bool, ticked: Collection[str]) -> Change | None:
    """What a roll brings to an end, as an attack does invisibility. `ticked` holds keys."""

    def is_spent(feature: Feature) -> bool:
        if feature.timing.spent_by == "tick":
            return any(each and key(each.situation) in ticked for each in feature.chosen_effects)
        return is_attack and feature.timing.spent_by == "attack"

    if not (spent := [(path, each) for path, each in running(sheet) if is_spent(each)]):
        return None
    names = " and ".join(each.title for _, each in spent)
    return all_ended(sheet, spent, Catalog())._replace(name=f"Use up {names}")


def spent_by_being_attacked(sheet: Sheet) -> Change | None:
    spent = [(path, each) for path, each in running(sheet) if each.timing.spent_by == "attacked"]
    return all_ended(sheet, spent, Catalog()) if spent else None


def concentrated_on(character: Character) -> list[tuple[Path, Feature]]:
    return [(at, each) for at, each in character.reached_features() if each.running.concentrating]


def concentration_ended(sheet: Sheet, but: Path = ()) -> Change | None:
    held = [(path, each) for path, each in concentrated_on(sheet.character) if path != but]
    change = together(*(ended(sheet, path, each, Catalog()) for path, each in held))
    return change and change._replace(name=" and ".join(each.title for _, each in held) + " ends")


def _rounds_left(sheet: Sheet, path: Path, feature: Feature) -> int | None:
    """A feature that was on before it had a duration has all of it still to run."""
    left = feature.running.rounds_left
    return spell_rounds(sheet.hero, path, feature) if left is None else left


def next_round(sheet: Sheet, catalog: Catalog) -> Change:
    renewed = {key(stat.name) for stat in sheet.group("turn")}
    spent = {stat: count for stat, count in sheet.character.spent.items() if stat not in renewed}
    edits: dict[Path, Any] = {("spent",): spent, ("round",): sheet.character.round + 1}
    drains = {
        path: price
        for path, feature in lasting(sheet)
        if feature.cost.paid == "round" and (price := price_of(sheet, path, feature))
        if price.purse in sheet.hero.rules
    }
    edits |= paid(sheet, "", drains.values()).edits
    over = []
    for path, feature in lasting(sheet):
        left, drain = _rounds_left(sheet, path, feature), drains.get(path)
        if left is None and drain is None:
            continue
        left = left and left - 1
        older = feature.running.updated(rounds_left=left, elapsed=feature.running.elapsed + 1)
        edits[*path, "running"] = older
        taken = sum(each.amount for each in drains.values() if drain and each.purse == drain.purse)
        if (left is not None and left <= 0) or (drain and drain.left - taken < drain.amount):
            over.append((path, feature.updated(running=older)))
    endings = all_ended(sheet, over, catalog)
    return Change("Next round", edits | endings.edits, note=endings.note)


def rested(sheet: Sheet, rest: Rest, catalog: Catalog | None = None) -> Change:
    """What any rest does. Whatever a feature would leave behind has worn off as well."""
    edits: dict[Path, Any] = {("round",): 0, **_renewed(sheet, rest)}
    over, eased, notes = [], [], []
    if regained := regaining.by_itself(sheet, Occasion.REST, rest.renews):
        edits |= regained.edits
        notes.append(regained.name)
    for path, feature in lasting(sheet):
        left, resting = _rounds_left(sheet, path, feature), feature.timing.rest
        if resting == "eases" and rest.is_a_night:
            if lower := one_level_less(path, feature):
                edits |= lower.edits
                notes.append(lower.note)
            else:
                eased.append((path, leaving_a_milder(feature)))
        elif _is_slept_off(feature, left, rest):
            edits |= _stopped(sheet, path, feature).edits
            over.append(feature.title)
        elif left is not None:
            edits[*path, "running", "rounds_left"] = left - rest.rounds
            edits[*path, "running", "elapsed"] = feature.running.elapsed + rest.rounds
    edits = dict(sorted((rest.recovery(sheet).edits | edits).items(), key=_depth))
    endings = all_ended(sheet, eased, catalog or Catalog())
    for at, value in endings.edits.items():  # what they leave behind outlasts this rest
        edits = {path: each for path, each in edits.items() if path[: len(at)] != at} | {at: value}
    notes = [f"Over: {', '.join(over)}" if over else "", endings.note, *notes]
    return Change(rest.name, edits, note=". ".join(filter(None, notes)))


def leaving_a_milder(condition: Feature) -> Feature:
    """Once it ends, what it supersedes is left in its place."""
    milder = next(iter(condition.supersedes), "")
    return condition.updated(timing={"afterwards": milder, "afterwards_rounds": ""})


def one_level_less(path: Path, condition: Feature) -> Change | None:
    """Returns None if the condition has no levels, or is at its last."""
    if not isinstance(condition.choice, int) or condition.choice <= 1:
        return None
    level = condition.choice - 1
    return Change("", {(*path, "choice"): level}, note=f"{condition.name} falls to {level}")


def _depth(edit: tuple[Path, Any]) -> int:
    return len(edit[0])


def _is_slept_off(feature: Feature, rounds_left: int | None, rest: Rest) -> bool:
    needs_waking = feature.running.concentrating or feature.timing.rest == "night"
    if feature.timing.rest == "any" or (needs_waking and rest.is_a_night):
        return True
    return feature.is_paid_to_run if rounds_left is None else rounds_left <= rest.rounds


def _renewed(sheet: Sheet, rest: Rest) -> dict[Path, Any]:
    character = sheet.character
    turn = {key(stat.name) for stat in sheet.group("turn")}

    def comes_back(stat: str) -> bool:
        family, owner, _ = SpellRoom.named(stat)
        return (
            stat in turn or family in rest.renews or (family == "slots" and owner in rest.slots_of)
        )

    edits: dict[Path, Any] = {
        ("spent",): {stat: n for stat, n in character.spent.items() if not comes_back(stat)}
    }
    for path, entry in character.entries():
        for slot in entry.spent:
            stat = entry.pool if slot == OWN_USES and isinstance(entry, Feature) else slot
            edits |= {(*path, "spent", slot): None} if comes_back(stat) else {}
    if "slots" in rest.renews:
        edits["created_slots",] = ()
        prepared = enumerate(character.prepared)
        edits |= {("prepared", place, "used"): False for place, each in prepared if each.used}
    return edits


def recharged(sheet: Sheet, faces: Faces) -> Change:
    """The charges that come back by a roll or after some days, wherever their item is."""
    gains, notes = {}, []
    waits: dict[Path, int] = {}
    for path, feature in sheet.character.reached_features():
        stat = sheet.hero.effects.pools.name_for(path, feature.pool)
        spent, uses = sheet.spent(stat) if key(stat) in sheet.hero.rules else 0, feature.uses
        days = uses.days_waited + 1 if spent else 0
        if uses.every:
            waits[*path, "uses", "days_waited"] = days if days < uses.every else 0
        if days >= uses.every > 0:
            gains[stat] = -spent
            notes.append(f"{sheet.hero.rules[key(stat)].label} is ready again")
        elif spent and uses.regains != "":
            dice = line("", sheet.hero.own_formula(feature, path, "uses", "regains"))
            gain = min(spent, max(0, roll(Tally(dice).expression, faces).total))
            gains[stat] = -gain
            notes.append(f"{sheet.hero.rules[key(stat)].label} regains {gain}")
    return spend(sheet, "", gains).plus(waits)._replace(note=". ".join(notes))
