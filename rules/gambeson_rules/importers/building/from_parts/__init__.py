"""A character from a file that states its parts. Nothing is guessed from a total."""

from gambeson_rules.catalog.bringing import with_what_is_brought
from gambeson_rules.catalog.filling import with_natural_attacks
from gambeson_rules.character.model import overlaid
from gambeson_rules.importers.building.draft import Draft
from gambeson_rules.importers.building.from_parts import body, holders, items, state, typed
from gambeson_rules.importers.building.from_parts.placing import Placer
from gambeson_rules.importers.stated import Kind, Stated

_GIVERS = (Kind.RACE, Kind.CLASS, Kind.BACKGROUND)
"""These come first, since what they give must not be added a second time."""


def add_parts(draft: Draft, stated: Stated) -> None:
    from gambeson_rules.importers.building.from_parts.settling import settle  # it loads 5e's rules

    placer = Placer(draft)
    stated.things = items.with_weapons_stacked(stated.things)
    add_givers(placer, stated)
    add_the_rest(placer, stated)
    items.wear_the_best_suit(draft, stated)
    settle(draft)
    add_state(placer, stated)


def add_givers(placer: Placer, stated: Stated) -> None:
    draft = placer.draft
    draft.fields["choices"]["unrolled_hit_dice"] = "hero"
    draft.fields.pop("options", None)
    for thing in stated.things:
        if thing.kind is Kind.RACE:
            holders.add_race(placer, thing)
        elif thing.kind is Kind.CLASS:
            holders.add_class(placer, thing)
        elif thing.kind is Kind.BACKGROUND:
            placer.place(thing)
    placer.place_waiting(but=Kind.SPELL)
    bare = draft.so_far(classes=(), features=())
    draft.take(with_what_is_brought(draft.so_far(), draft.catalog, bare))


def add_the_rest(placer: Placer, stated: Stated) -> None:
    draft = placer.draft
    for thing in stated.things:
        if thing.kind is Kind.ITEM:
            items.add_item(placer, thing)
        elif thing.kind not in _GIVERS:
            placer.place(thing)
    placer.place_waiting()
    items.pack(draft, stated)
    draft.take(with_natural_attacks(draft.so_far(), draft.catalog))
    body.add_training(draft, stated)
    body.fit_scores(draft, stated)
    body.fit_hit_dice(draft, stated)
    hit_points = {"hit_points": {"damage": draft.record.damage_taken}}
    draft.set_fields(overlaid(hit_points | {"choices": draft.fields["choices"]}, stated.fields))
    typed.add_typed_bonuses(draft, stated)


def add_state(placer: Placer, stated: Stated) -> None:
    state.share_pools(placer.draft)
    state.prepare_and_spend(placer, stated)
