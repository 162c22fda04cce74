"""Whether a character meets prerequisites, and how they read: "Str 13, Power Attack or Dodge"."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from gambeson_rules.advancement import alternates
from gambeson_rules.advancement.qualifying import counted_as
from gambeson_rules.character.alignment import sides_of
from gambeson_rules.character.classes import ClassLevels, Subclass
from gambeson_rules.character.effects import CHOSEN
from gambeson_rules.character.feature_levels import FEATURE_LEVELS, names_with_pick
from gambeson_rules.character.features import Category, Feature
from gambeson_rules.character.needs import KINDS_OF_CASTER, Named, Need, NeedKind
from gambeson_rules.character.stacked_levels import names_of
from gambeson_rules.engine.effect_index import AN_ITEM
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.rulebook import Rulebook
from gambeson_rules.magic.caster_stats import casters
from gambeson_rules.text import key, plural, spaced
from gambeson_rules.upkeep import resources

QUALIFYING = resources.family("qualifies", "{} for prerequisites", "inner", "int", stacks=False)
"""What a score or another number counts as when a feat asks for it, if that is more."""

Holder = Feature | ClassLevels | Subclass


def warnings(hero: Hero) -> Iterator[str]:
    for path, feature in hero.effects.features:
        missing = [] if feature.waived else unmet(hero, feature)
        if missing and not hero.amount("waives", AN_ITEM.including(path, feature)):
            yield f"{feature.title} needs {', '.join(missing)}."
    yield from alternates.warnings(hero.character)
    classes = hero.character.classes
    for subclass in (each for levels in classes for each in levels.subclasses if each.needs):
        if missing := unmet(hero, subclass):
            yield f"{subclass.title} needs {', '.join(missing)}."
    for levels in (each for each in classes if each.level):
        if (len(classes) > 1 or levels.prestige_levels) and (missing := unmet(hero, levels)):
            yield f"{levels.name} needs {', '.join(missing)}."
        if 0 < levels.prestige_levels < levels.level:
            yield f"{levels.name} has only {levels.prestige_levels} levels."


def unmet(hero: Hero, holder: Holder) -> list[str]:
    """Words each prerequisite that is not met. What only the referee can judge is met."""
    return [
        _either(ways, hero.book)
        for ways in _requirements(holder.needs)
        if not any(_is_met(hero, way, holder) for way in ways)
    ]


def in_words(needs: Sequence[Need], book: Rulebook) -> str:
    return ", ".join(filter(None, (_either(ways, book) for ways in _requirements(needs))))


def _requirements(needs: Sequence[Need]) -> list[list[Need]]:
    """Groups the needs, so that each requirement is a list of the ways to meet it."""
    found: list[list[Need]] = []
    for need in needs:
        if need.alternative and found:
            found[-1].append(need)
        else:
            found.append([need])
    return found


def _is_met(hero: Hero, need: Need, holder: Holder) -> bool:
    match need.kind:
        case NeedKind.FEATURE if need.of.name:
            return _has(hero, need, holder)
        case NeedKind.STAT if need.stat:
            name = key(need.stat)
            own = hero.value(name) if name in hero.rules else hero.amount(name)
            amount = own if own >= need.least else counted_as(hero, need.stat, holder, unmet)
        case NeedKind.RANKS if need.times > 1:
            ranks = hero.character.ranks.items()
            able = (n >= need.least for stat, n in ranks if stat.startswith(key(need.stat)))
            return sum(able) >= need.times
        case NeedKind.RANKS if need.stat:
            amount = hero.once(_ranks).get(key(need.stat), 0)
        case NeedKind.CLASS if need.of.name:
            amount = sum(each.level for each in hero.character.classes if _is_class(each, need.of))
            amount += hero.amount(key(f"levels_as.{need.of.name}"))
            amount += counted_as(hero, need.of.name, holder, unmet) + _for_a_shape(hero, holder)
        case NeedKind.MASTER_LEVEL:
            amount = hero.named("master_level")
        case NeedKind.LEVEL:
            amount = hero.level
        case NeedKind.CASTER_LEVEL:
            levels = (each.caster_level_at(level) for each, level in hero.once(casters).values())
            amount = max(levels, default=0)
        case NeedKind.SPELL_LEVEL:
            suited = (e for e in hero.once(casters).values() if need.caster in e[0].kinds_of_caster)
            amount = max((_highest_spell(hero, each, level) for each, level in suited), default=-1)
        case NeedKind.ALIGNMENT if hero.character.alignment.strip():
            *denial, side = key(need.words).split("_")
            return (side in sides_of(hero.character.alignment)) != bool(denial)
        case NeedKind.PICKS:
            wanted = set(map(key, need.words.split(",")))
            amount = sum(not wanted.isdisjoint(names_of(e)) for _, e in hero.effects.features)
        case NeedKind.DICE if need.of.name:
            amount = hero.named(key(f"dice.{need.of.name}"))
        case _:
            return True
    return amount >= need.least


def _for_a_shape(hero: Hero, holder: Holder) -> int:
    """How much higher or lower its class's level counts, as for an archetype's late wild shape."""
    if not (isinstance(holder, Feature) and holder.category == Category.SHAPE):
        return 0
    names = tuple(sorted(names_with_pick(holder, (), ())))
    return hero.amount(FEATURE_LEVELS, AN_ITEM._replace(keys=names))


def _highest_spell(hero: Hero, caster: ClassLevels, level: int) -> int:
    """To cast a level takes a slot, which a low score or a table's 0 may not give."""
    slots = {
        at: key(f"slots.{caster.name} level {at}")
        for at in range(caster.highest_spell_at(level) + 1)
    }
    return max((at for at, name in slots.items() if not at or hero.value(name) > 0), default=-1)


def _has(hero: Hero, need: Need, holder: Holder) -> bool:
    """A homemade feature meets a need by its name, and any feature by a tag."""
    name, held = key(need.of.name), hero.once(_features)
    same = holder.choice if isinstance(holder, Feature) else None
    choice = key(str(same or "") if need.choice == CHOSEN else need.choice)
    tag = need.of.id.rpartition(".")[2]
    found = (each for word in (need.of.id, tag, name) for each in held.get(word, ()))
    return name == key(hero.character.race) or any(
        each is not holder and choice in ("", key(str(each.choice or choice))) for each in found
    )


def _features(hero: Hero) -> dict[str, list[Feature]]:
    """Indexes the character's features by each id, name and tag that finds them."""
    found = defaultdict(list)
    for _, each in hero.effects.features:
        for word in each.references | ({each.source.id} if each.source else set()):
            found[word].append(each)
    return found


def _is_class(levels: ClassLevels, wanted: Named) -> bool:
    is_copy = levels.source is not None and levels.source.id == wanted.id
    return is_copy or key(wanted.name) in (key(levels.name), key(levels.published_name))


def _ranks(hero: Hero) -> dict[str, int]:
    """Gives the ranks in each skill, and for a family such as Craft the most in any member."""
    ranks = hero.character.ranks
    rising = sorted(ranks.items(), key=lambda each: each[1])
    return {stat.partition(".")[0]: count for stat, count in rising} | ranks


def _either(ways: Sequence[Need], book: Rulebook) -> str:
    return " or ".join(filter(None, (_phrase(way, book) for way in ways)))


def _phrase(need: Need, book: Rulebook) -> str:
    rule = book.rules.get(key(need.stat))
    family, _, member = spaced(need.stat).partition(".")
    label = rule.label if rule else family.capitalize() + (f" ({member})" if member else "")
    match need.kind:
        case NeedKind.FEATURE:
            named = book.rules[need.choice].label if need.choice in book.rules else need.choice
            choice = "the same choice" if need.choice == CHOSEN else named
            return f"{need.of} ({choice})" if choice else need.of.name
        case NeedKind.STAT if rule and rule.name not in book.abilities:
            return f"{label.lower()} {rule.form.format(need.least)}"
        case NeedKind.STAT if family == "stat":
            return f"{member} of {need.least}"
        case NeedKind.STAT:
            return f"{spaced(need.stat).capitalize()} {need.least}"
        case NeedKind.RANKS if need.times > 1:
            kind = (member or family).capitalize()
            return f"{plural(need.least, 'rank')} in each of {need.times} {kind} skills"
        case NeedKind.RANKS:
            return f"{label} {plural(need.least, 'rank')}"
        case NeedKind.CLASS:
            return f"{need.of} {need.least}"
        case NeedKind.MASTER_LEVEL:
            return f"a master of level {need.least}"
        case NeedKind.LEVEL:
            return f"level {need.least}"
        case NeedKind.CASTER_LEVEL:
            return f"caster level {need.least}"
        case NeedKind.SPELL_LEVEL:
            return f"level {need.least} {KINDS_OF_CASTER[need.caster]}"
        case NeedKind.ALIGNMENT:
            return f"an alignment that is {need.words}"
        case NeedKind.PICKS:
            return f"{need.words.replace(',', ' or')} (at least {need.least})"
        case NeedKind.DICE:
            return f"{need.of} of {need.least} dice"
    return need.words
