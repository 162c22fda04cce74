"""Where the character stands today: what is prepared, and what is used up."""

from collections.abc import Iterable, Iterator

from gambeson_rules.catalog.catalog import lookup_key
from gambeson_rules.character.editing import Change, applied, value_at
from gambeson_rules.character.entry import Entry
from gambeson_rules.character.feature_parts import POOLS
from gambeson_rules.character.features import Feature
from gambeson_rules.character.items import Item
from gambeson_rules.character.prepared import Prepared
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.errors import Path
from gambeson_rules.importers.building.draft import Draft
from gambeson_rules.importers.building.from_parts.entries import names_of
from gambeson_rules.importers.building.from_parts.placing import Placer
from gambeson_rules.importers.stated import Stated, Thing
from gambeson_rules.magic.preparing import shelves, shelves_for
from gambeson_rules.text import key
from gambeson_rules.upkeep.spending import counted

_MOST_TIMES = 20


def share_pools(draft: Draft) -> None:
    """A built feature names the pool that it draws on, but cannot know when ours renews."""
    stats = draft.hero().rules
    pools = {_member(stat): stats[stat].name for stat in stats if stat.startswith(POOLS)}

    def paying(each: Feature) -> Feature:
        pool = each.cost.pool
        if each.source or each.id or not pool.startswith(POOLS) or key(pool) in stats:
            return each
        return each.updated(cost={"pool": pools.get(_member(pool), "")})

    draft.change_features(paying)


def prepare_and_spend(placer: Placer, stated: Stated) -> None:
    has_spent = placer.spent or stated.left or any(stated.spent.values())
    if not (placer.prepared or has_spent):
        return
    sheet = placer.draft.glance()
    if placer.prepared:
        _prepare(placer, sheet)
    if has_spent:
        _spend(placer, sheet, stated)


def _prepare(placer: Placer, sheet: Sheet) -> None:
    rooms, ready, pooled = shelves(sheet), list[Prepared](), set[Prepared]()
    for thing, path in placer.prepared:
        spell, feats = value_at(sheet.character, path), tuple(map(key, thing.metamagic))
        for shelf in shelves_for(sheet, spell, feats, rooms)[:1] if path[0] == "features" else ():
            one = Prepared(spell=spell.reference, slots=shelf.stat.name, metamagic=feats)
            if not shelf.stat.room.is_pool:
                times = range(min(thing.prepared, _MOST_TIMES))
                ready += (one.updated(used=at < thing.spent) for at in times)
            elif one not in pooled:
                pooled.add(one)
                ready.append(one)
    placer.draft.fields["prepared"] = tuple(ready)


def _spend(placer: Placer, sheet: Sheet, stated: Stated) -> None:
    rules = sheet.hero.rules
    spent = {stat: n for name, n in stated.spent.items() for stat in _named(rules, name)}
    for name, left in stated.left.items():
        spent |= {stat: sheet.hero.value(stat) - left for stat in _named(rules, name)}
    for thing, path in placer.spent:
        if stat := next((s for s in map(key, _pools(sheet, thing, path)) if s in rules), None):
            gone = thing.spent if thing.left is None else sheet.hero.value(stat) - thing.left
            spent[stat] = max(gone, spent.get(stat, 0))
    edits: dict[Path, object] = {}
    if spent.pop("max_hp", None) is not None:
        most = placer.draft.record.totals.get("max_hp", sheet.hero.value("max_hp"))
        damage = max(0, most - max(0, stated.left["max_hp"]))
        placer.draft.fields["hit_points"] = sheet.character.hit_points.updated(damage=damage)
    for stat, number in spent.items():
        edits |= counted(sheet, stat, max(0, min(number, sheet.hero.value(stat))))
    placer.draft.take(applied(sheet.character, Change("", edits)))


def _named(stats: Iterable[str], name: str) -> Iterator[str]:
    return (each for each in stats if each == key(name) or each.startswith(f"{key(name)}_level"))


def _pools(sheet: Sheet, thing: Thing, path: Path) -> Iterator[str]:
    """The stats that may count its uses, the likeliest first."""
    entry: Entry = value_at(sheet.character, path)
    names = set(map(lookup_key, names_of(thing)))
    if path[0] != "items":
        yield from (s for s in sheet.hero.rules if s.startswith(POOLS) and _member(s) in names)
    for each in (entry, *(entry.features if isinstance(entry, Item) else ())):
        own = [effect.target for effect in each.effects]
        for pool in (each.payer, *own) if isinstance(each, Feature) else own:
            if pool.startswith(POOLS):
                yield sheet.hero.effects.pools.name_for(path, pool)


def _member(stat: str) -> str:
    return lookup_key(stat.partition(".")[2])
