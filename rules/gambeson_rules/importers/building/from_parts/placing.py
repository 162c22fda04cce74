"""Finding each feature its one place: what is already held, an open offer, or a new entry."""

from collections.abc import Iterator
from typing import NamedTuple, cast

from gambeson_rules.catalog.adding import record_for
from gambeson_rules.catalog.catalog import lookup_key
from gambeson_rules.catalog.listing import Listing
from gambeson_rules.catalog.picks import member_named, with_picks
from gambeson_rules.catalog.search import Found
from gambeson_rules.catalog.sections import Section
from gambeson_rules.character.classes import ClassLevels, Subclass
from gambeson_rules.character.editing import edited
from gambeson_rules.character.effects import Effect
from gambeson_rules.character.feature_parts import SLOT
from gambeson_rules.character.features import AT_WILL, RITUAL_ONLY, Feature
from gambeson_rules.errors import Path
from gambeson_rules.importers.building.choices import member_meant
from gambeson_rules.importers.building.draft import Draft
from gambeson_rules.importers.building.from_parts import entries
from gambeson_rules.importers.building.from_parts.answers import answered
from gambeson_rules.importers.building.from_parts.namesakes import Namesakes
from gambeson_rules.importers.stated import Kind, Thing
from gambeson_rules.text import key

_SECTIONS = {
    Kind.PICK: (Section.POWERS, Section.FEATS),
    Kind.BACKGROUND: (Section.BACKGROUNDS,),
    Kind.FEAT: (Section.FEATS, Section.POWERS),
    Kind.TRAIT: (Section.TRAITS,),
    Kind.SPELL: (Section.SPELLS,),
    Kind.CONDITION: (Section.CONDITIONS, Section.SPELLS),
}
_TAKEN_AGAIN = (Kind.FEAT, Kind.PICK)
"""Where the file has one of these twice, so has the character."""


class Waiting(NamedTuple):
    thing: Thing
    holder: Path
    """The class or race that it is part of, if any."""


class Placer:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.waiting: list[Waiting] = []
        self.spent: list[tuple[Thing, Path]] = []
        """Each thing with uses gone, and the entry that stands for it."""
        self.prepared: list[tuple[Thing, Path]] = []
        self._met: set[Path] = set()
        """The entries that one of the file's things has been found to be."""
        self._namesakes = Namesakes(draft)
        self._pools: dict[str, list[Listing]] = {}

    def other_names(self, item: Thing) -> Iterator[str]:
        """More to try for an item, once its own names have found nothing."""
        return iter(())

    def place_waiting(self, but: Kind | None = None) -> None:
        while now := [each for each in self.waiting if each.thing.kind is not but]:
            self.waiting = [each for each in self.waiting if each.thing.kind is but]
            for thing, holder in now:
                self.place(thing, holder)

    def place(self, thing: Thing, holder: Path = ()) -> None:
        draft = self.draft
        listing = next(entries.listings_for(draft, thing, *_SECTIONS.get(thing.kind, ())), None)
        if listing and thing.is_spare:
            return
        found = self._held(thing, holder, listing)
        if not found and thing.kind in _TAKEN_AGAIN and self.answer_offer(thing, holder):
            found = self._held(thing, holder, listing)
        if not (found or listing) and self._answer_option(thing):
            return
        if found:
            path, feature = found
            self._put(path, thing, entries.with_state(draft, feature, self._as_held(thing)))
            self.wait_for_parts(thing, holder, path, is_copy=True)
            for words in thing.choices if feature.offers and not feature.choice else ():
                if self.answer_offer(Thing(Kind.PICK, words, offered_by=feature.name), path[:2]):
                    break
            return
        feature = self._copy(thing, listing) if listing else entries.built_feature(draft, thing)
        if holder[:1] == ("classes",) and (feature.is_spell or not feature.casting.cast_as):
            feature = feature.updated(casting={"cast_as": draft.classes[int(holder[1])].name})
        if thing.is_granted:
            feature = feature.updated(effects=(*feature.effects, Effect(target="feats", value=1)))
        path = ("features", len(draft.features))
        draft.features.append(feature)
        self._put(path, thing, feature if listing else self._answering(feature, thing, holder))
        self.wait_for_parts(thing, holder, path, is_copy=bool(listing))

    def wait_for_parts(self, thing: Thing, holder: Path, path: Path, *, is_copy: bool) -> None:
        for part in thing.parts:
            if is_copy and part.kind is Kind.ACTION:
                self.spent += [(part, path)] * part.is_counted
            else:
                self.waiting.append(Waiting(part, holder))

    def note(self, thing: Thing, path: Path) -> None:
        """Remembers which entry `thing` has become."""
        self._met.add(path)
        self.spent += [(thing, path)] * thing.is_counted
        self.prepared += [(thing, path)] * bool(thing.prepared)

    def answer_offer(self, thing: Thing, holder: Path) -> bool:
        """Whether it is in the pool of an open offer. The class then holds the catalog's copy."""
        for place, path, offer in () if thing.is_own else self.open_offers(holder):
            pool, names = self.pool(offer.offers), entries.names_of(thing)
            member = next((each.name for n in names if (each := member_named(n, pool))), "")
            if not member and key(thing.offered_by) == key(offer.name):
                member = member_meant(thing.name, pool, loosely=False)
            if member:
                levels = edited(self.draft.classes[place], (*path, "choice"), member)
                self.draft.classes[place] = with_picks(levels, self.draft.catalog, None)
                return True
        return False

    def open_offers(self, holder: Path) -> Iterator[tuple[int, Path, Feature]]:
        for place, levels in enumerate(self.draft.classes):
            for path, each in levels.features_in_force() if _within(place, holder) else ():
                if each.offers and not each.choice and each.level <= levels.level:
                    yield place, path, each

    def pool(self, name: str) -> list[Listing]:
        if name not in self._pools:
            self._pools[name] = self.draft.catalog.pool(name)
        return self._pools[name]

    def _answer_option(self, thing: Thing) -> bool:
        """Whether it is an option of its feature, as Protector is of Divine Order."""
        words = [thing.name, *thing.choices]
        for path, each in self.draft.so_far().reached_features() if thing.offered_by else ():
            if each.asks == "option" and key(each.name) == key(thing.offered_by):
                if choice := answered(self.draft, each.updated(choice=""), words).choice:
                    answer = entries.with_state(self.draft, each, thing, choice=choice)
                    self._put(path, thing, answer)
                    self.wait_for_parts(thing, (), path, is_copy=True)
                return bool(choice)
        return False

    def _answering(self, feature: Feature, thing: Thing, holder: Path) -> Feature:
        """A pick that the catalog lacks still closes its offer, or counts among its picks."""
        for place, path, offer in self.open_offers(holder) if thing.offered_by else ():
            if key(offer.name) == key(thing.offered_by):
                self.draft.classes[place] = picking(
                    self.draft.classes[place], path, offer, Subclass(name=feature.name)
                )
                break
        counting = (
            effect.target.partition(".")[2]
            for _, each in (self.draft.so_far().reached_features() if thing.offered_by else ())
            if key(thing.offered_by).startswith(key(each.name))
            for effect in each.effects
            if effect.target.startswith("picks.")
        )
        return feature.updated(pools=(*feature.pools, *map(key, counting)))

    def _held(
        self, thing: Thing, holder: Path, listing: Listing | None
    ) -> tuple[Path, Feature] | None:
        """Its namesake among what the character already has, such as its class's features."""
        names = set(map(lookup_key, (*entries.names_of(thing), listing.name if listing else "")))
        within = holder if thing.kind in (Kind.FEATURE, Kind.ACTION) else ()
        is_taken_again = thing.kind in _TAKEN_AGAIN

        def may_be_at(path: Path) -> bool:
            is_free = not is_taken_again if path in self._met else not thing.is_own
            return is_free and path[: len(within)] == within

        namesakes = [
            (path, each)
            for path, each in self._namesakes.reached(names, may_be_at)
            if thing.kind is Kind.CONDITION
            or (thing.kind is Kind.SPELL and _stands_for_a_spell(path, each))
            or (
                each.is_spell == (thing.kind is Kind.SPELL)
                and not self._is_cast_otherwise(thing, each, path)
            )
        ]
        return min(namesakes, key=lambda each: each[0] in self._met, default=None)

    def _is_cast_otherwise(self, thing: Thing, held: Feature, path: Path) -> bool:
        """A spell that a feat lets one cast once a day can also be known, and cast with slots."""
        has_uses = "uses" in thing.state
        other_terms = {RITUAL_ONLY, AT_WILL} & ({*thing.state.get("tags", ())} ^ {*held.tags})
        is_paid_otherwise = has_uses != bool(held.payer) and (has_uses or not held.cost.or_slot)
        differs = is_paid_otherwise or bool(other_terms)
        return thing.kind is Kind.SPELL and path in self._met and differs

    def _as_held(self, thing: Thing) -> Thing:
        """A spell that a feature grants keeps the terms on which it is granted."""
        state = {} if thing.kind is Kind.SPELL else thing.state
        return Thing(thing.kind, thing.name, thing.text, state=state)

    def _copy(self, thing: Thing, listing: Listing) -> Feature:
        record = record_for(Found.of(listing), self.draft.so_far())
        copy = cast(Feature, listing.entry).updated(casting=record["casting"])
        own = lookup_key(entries.names_of(thing)[0].partition(" (")[0])  # spells are found by name
        is_renamed = thing.kind is Kind.SPELL and own != lookup_key(copy.name)
        more: dict[str, object] = {"name": thing.name} if is_renamed else {}
        more |= {"waived": True} if copy.needs else {}
        if copy.is_spell:  # one that is only running, and on no list of its own, is an ally's
            is_anothers = thing.kind is Kind.CONDITION and not copy.casting.cast_as
            more["casting"] = {"by_another": is_anothers}
        copy = entries.with_text(copy, thing, **more)
        return entries.made(self.draft, Feature, vars(copy), thing)

    def _put(self, path: Path, thing: Thing, feature: Feature) -> None:
        feature = answered(self.draft, feature, entries.answers_of(thing))
        if path[0] == "features":
            self.draft.features[int(path[1])] = feature
        else:
            self.draft.take(edited(self.draft.so_far(), path, feature))
        self.note(thing, path)


def picking(levels: ClassLevels, path: Path, offer: Feature, picked: Subclass) -> ClassLevels:
    """`levels`, where something that the catalog lacks answers the offer at `path`."""
    levels = edited(levels, (*path, "choice"), picked.name)
    return levels.updated(
        subclasses=(*levels.subclasses, picked.updated(picked_for=offer.reference))
    )


def _stands_for_a_spell(path: Path, feature: Feature) -> bool:
    """A paladin's Divine Smite is a feature of the class here, and its free use is another."""
    return path[0] == "classes" and feature.cost.pool == SLOT and not feature.is_spell


def _within(place: int, holder: Path) -> bool:
    return holder[:1] != ("classes",) or holder[1] == place
