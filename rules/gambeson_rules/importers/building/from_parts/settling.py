"""What a 5e file has answered without saying so, and Build would otherwise ask again."""

from gambeson_rules.advancement.budgets import Budget, is_feat
from gambeson_rules.character.editing import validated
from gambeson_rules.character.features import (
    ALWAYS_PREPARED,
    AT_WILL,
    RITUAL_ONLY,
    Category,
    Feature,
)
from gambeson_rules.character.items import Weapon
from gambeson_rules.character.prepared import SpellRoom
from gambeson_rules.fifth.advancement import BACKGROUND_SKILLS
from gambeson_rules.importers.building.draft import Draft
from gambeson_rules.importers.conventions import adds
from gambeson_rules.importers.files.worded_rules import cast_at_will
from gambeson_rules.text import key

_GUESSED = "The file does not say which weapon {} is for, so it is taken to be {}."


def settle(draft: Draft) -> None:
    """No feature changes its place, since what is spent and prepared is noted by place."""
    _name_the_pact_weapon(draft)
    _free_the_spells_cast_at_will(draft)
    budgets = {each.stat.name: each for each in draft.game.advancement.budgets(draft.glance())}
    known = [each for each in budgets.values() if each.stat.family == "known"]
    spare = {key(each.stat.room.owner): -each.left for each in known if each.stat.room.level == 0}
    _hand_spells_to_their_givers(draft, spare)
    _mark_a_laymans_spells(draft)
    for budget in known:
        _count_granted_cantrips(draft, budget)
        _count_unlisted_spells(draft, budget)
        _count_spells_marked_as_granted(draft, budget)
    if skills := budgets.get("skill_points"):
        _credit_the_background(draft, skills)


def _name_the_pact_weapon(draft: Draft) -> None:
    """A power that is for one weapon does nothing without it. One that is paid for asks anew."""
    melee = [e for e in draft.items if isinstance(e, Weapon) and e.style == "melee" and e.tags]
    weapon = max(melee, key=lambda each: (bool(each.proficient), each.equipped), default=None)

    def named(each: Feature) -> Feature:
        is_open = (each.source or each.id) and each.asks == "weapon" and not each.choice
        if not (weapon and is_open) or is_feat(each) or each.is_spell or each.payer:
            return each
        if not weapon.proficient:  # a file marks its pact weapon so
            draft.guesses.append(_GUESSED.format(each.name, weapon.title))
        return each.updated(choice=weapon.tags[0].replace("_", " "))

    draft.change_features(named)


def _free_the_spells_cast_at_will(draft: Draft) -> None:
    """An invocation says so in its text. Where the spell is also a class's, slots still serve."""
    spells = [(at, e) for at, e in enumerate(draft.features) if e.casting.spell_level]
    givers = (e for e in draft.reached_features() if spells and not (e.is_spell or e.payer))
    phrases = [each for e in givers for text in (e.notes, e.summary) for each in cast_at_will(text)]
    said = f"_{key(' / '.join(phrases))}_"
    free = {each.name for _, each in spells if AT_WILL in each.tags}
    for place, spell in sorted(spells, key=lambda each: ALWAYS_PREPARED not in each[1].tags):
        if f"_{key(spell.name)}_" in said and not (spell.name in free or spell.payer):
            tags = (*(each for each in spell.tags if each != RITUAL_ONLY), AT_WILL)
            cost = {"or_slot": ALWAYS_PREPARED not in tags}
            draft.features[place] = spell.updated(tags=tags, cost=cost)
            free.add(spell.name)


def _hand_spells_to_their_givers(draft: Draft, spare: dict[str, int]) -> None:
    """Such as Magic Initiate's. `spare` is how many cantrips each class has beyond its limit."""
    for _, giver in draft.so_far().reached_features():
        for effect in giver.chosen_effects:
            if effect and effect.target.startswith("learns.") and isinstance(effect.value, int):
                for _ in range(effect.value):
                    _hand_over(draft, giver, SpellRoom.named(effect.target), spare)


def _hand_over(draft: Draft, giver: Feature, room: SpellRoom, spare: dict[str, int]) -> None:
    def is_granted(spell: Feature) -> bool:
        return bool(spell.payer) if room.level else ALWAYS_PREPARED in spell.tags

    def fits(spell: Feature) -> bool:
        is_loose = spell.is_spell and not (spell.picked_for or spell.casting.by_another)
        is_spare = not room.level and spare.get(key(spell.casting.cast_as), 1) > 0
        is_of_level = spell.casting.spell_level == (room.level or 0)
        return is_loose and is_of_level and (is_granted(spell) or is_spare)

    places = [at for at, each in enumerate(draft.features) if fits(each)]
    if not places:
        return
    # Files list a feat's spells after a class's.
    place = max(places, key=lambda at: (is_granted(draft.features[at]), at))
    spell = draft.features[place]
    if not is_granted(spell) and (caster := key(spell.casting.cast_as)) in spare:
        spare[caster] -= 1
    tags = tuple(dict.fromkeys((*spell.tags, ALWAYS_PREPARED)))
    draft.features[place] = spell.updated(picked_for=giver.reference, tags=tags)


def _mark_a_laymans_spells(draft: Draft) -> None:
    """With no class to cast them they are a feat's or a race's, and not an ally's."""
    for place, each in enumerate(() if draft.so_far().casters() else draft.features):
        if each.is_cast_by_holder and ALWAYS_PREPARED not in each.tags:
            draft.features[place] = each.updated(tags=(*each.tags, ALWAYS_PREPARED))


def _count_granted_cantrips(draft: Draft, known: Budget) -> None:
    """A file lists a Pact of the Tome's cantrips as granted, where ours raises the limit."""
    _, owner, level = known.stat.room
    if level != 0 or known.left <= 0:
        return
    _, *by_features = known.stat.tally.lines()
    raised = int(sum(each.counted for each in by_features))
    granted = [
        (place, each)
        for place, each in enumerate(draft.features)
        if ALWAYS_PREPARED in each.tags and each.casting.spell_level == 0 and not each.picked_for
        if key(each.casting.cast_as) == key(owner)
    ]
    for place, each in granted[: max(0, min(raised, known.left))]:
        tags = tuple(tag for tag in each.tags if tag != ALWAYS_PREPARED)
        draft.features[place] = each.updated(tags=tags)


def _count_unlisted_spells(draft: Draft, known: Budget) -> None:
    """Those from beyond the catalog's list are the only caster's, as far as it has room."""
    casters, wants_cantrips = draft.so_far().casters(), known.stat.room.level == 0
    unlisted = [
        (place, each)
        for place, each in enumerate(draft.features if len(casters) == 1 else ())
        if each.is_spell and (each.casting.spell_level == 0) == wants_cantrips
        if not (each.casting.cast_as or each.casting.by_another or each.payer or each.picked_for)
    ]
    for place, each in unlisted[: max(0, known.left)]:
        draft.features[place] = each.updated(casting={"cast_as": casters[0].name})


def _count_spells_marked_as_granted(draft: Draft, known: Budget) -> None:
    """Many who never prepare mark their spells as always prepared, and so seem to know few."""
    _, owner, level = known.stat.room
    if level == 0 or known.left <= known.used:
        return
    if any(each.prepares for each in draft.so_far().casters(owner)):
        return
    marked = [
        (place, each)
        for place, each in enumerate(draft.features)
        if each.casting.spell_level and key(each.casting.cast_as) == key(owner)
        if ALWAYS_PREPARED in each.tags and {AT_WILL, RITUAL_ONLY}.isdisjoint(each.tags)
        if not (each.pool or each.picked_for)
    ]
    for place, each in marked[: known.left] if len(marked) >= known.left else ():
        tags = tuple(tag for tag in each.tags if tag != ALWAYS_PREPARED)
        draft.features[place] = each.updated(tags=tags)


def _credit_the_background(draft: Draft, skills: Budget) -> None:
    """Where a file gives only its name, the skills beyond the class's are its."""
    over = min(-skills.left, BACKGROUND_SKILLS)
    for place, each in enumerate(draft.features if over > 0 else ()):
        if each.category == Category.BACKGROUND and not (each.source or each.effects):
            effects = {"effects": adds("skill_points", over)}
            draft.features[place] = validated(Feature, dict(each) | effects)
            return
