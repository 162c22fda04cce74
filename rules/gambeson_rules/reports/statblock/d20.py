"""The layouts of 3.5 and Pathfinder."""

from collections import Counter
from collections.abc import Iterable, Iterator

from gambeson_rules.character.classes import ClassLevels
from gambeson_rules.character.features import Feature
from gambeson_rules.d20.attacks import critical
from gambeson_rules.d20.sizes import size_modifier
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.engine.strike import Strike
from gambeson_rules.engine.tally import Part, Tally
from gambeson_rules.magic.caster_stats import casters
from gambeson_rules.magic.preparing import shelves
from gambeson_rules.reports.statblock import lists
from gambeson_rules.reports.statblock.lists import Lines, line, listable
from gambeson_rules.text import key, signed

_LABELS = {"untyped": "", "enhancement": "natural"}
"""An untyped bonus to AC goes by its source, and a lone enhancement is to natural armor."""


def bestiary(sheet: Sheet) -> Lines:
    character, stats = sheet.character, sheet.stats
    yield character.title
    yield _lineage(sheet)
    yield f"{_initials(character.alignment)} {lists.size(sheet)} {lists.creature_type(sheet)}"
    perception = _bonus(sheet, "skill.perception")
    yield f"Init {_bonus(sheet, 'initiative')}; Senses Perception {perception}"
    yield from ("", "DEFENSE")
    parts = _armor_parts(sheet)
    yield f"AC {stats['ac'].value}, {_other_acs(sheet)} {parts}"
    dice = lists.hit_dice(sheet)
    yield f"hp {lists.hit_points(sheet)} {dice and f'({dice})'}"
    yield _saves(sheet)
    yield "; ".join(_defenses(sheet)) or None
    yield from ("", "OFFENSE")
    yield f"Speed {stats['speed'].value} ft."
    for label, ranged in (("Melee", False), ("Ranged", True)):
        strikes = [each for each in lists.strikes(sheet) if lists.is_ranged(each) == ranged]
        yield line(label, _routines(sheet, strikes), " or ")
    yield from _spells(sheet)
    yield from ("", "STATISTICS")
    yield _scores(sheet)
    yield f"Base Atk {_bonus(sheet, 'bab')}; CMB {_bonus(sheet, 'cmb')}; CMD {stats['cmd'].value}"
    yield line("Feats", lists.feats(sheet))
    yield line("Traits", lists.traits(sheet))
    yield line("Class Options", lists.class_options(sheet))
    yield line("Skills", lists.bonuses(lists.skills(sheet)))
    yield line("Languages", [_words(character.languages)])
    yield line("SQ", map(str.lower, lists.qualities(sheet)))
    yield line("Gear", lists.gear(sheet))
    yield line("Active Effects", lists.running(sheet))


def table(sheet: Sheet) -> Lines:
    character, stats = sheet.character, sheet.stats
    yield character.title
    yield _lineage(sheet)
    yield f"{lists.size(sheet)} {lists.creature_type(sheet).title()}"
    yield f"Hit Dice: {lists.hit_dice(sheet) or '1d8'} ({stats['max_hp'].value} hp)"
    yield f"Initiative: {_bonus(sheet, 'initiative')}"
    yield f"Speed: {stats['speed'].value} ft."
    yield (
        f"Armor Class: {stats['ac'].value} {_armor_parts(sheet)}".strip() + f", {_other_acs(sheet)}"
    )
    yield f"Base Attack/Grapple: {_bonus(sheet, 'bab')}/{_bonus(sheet, 'grapple')}"
    routines = _routines(sheet, lists.strikes(sheet), with_manner=True)
    yield line("Full Attack:", routines, " or ")
    defenses = [each.replace(", ", " and ") for each in _defenses(sheet)]
    yield line("Special Qualities:", [*defenses, *map(str.lower, lists.qualities(sheet))], "; ")
    yield f"Saves: {_saves(sheet)}"
    yield f"Abilities: {_scores(sheet)}"
    yield line("Skills:", lists.bonuses(lists.skills(sheet)))
    yield line("Feats:", [*lists.feats(sheet), *lists.traits(sheet)])
    yield line("Class Options:", lists.class_options(sheet))
    yield line("Alignment:", [_words(character.alignment)])
    yield line("Languages:", [_words(character.languages)])
    yield line("Possessions:", lists.gear(sheet))
    yield line("Active Effects:", lists.running(sheet))
    yield from _spells(sheet)


def _words(text: str) -> str:
    return ", ".join(filter(None, map(listable, text.split(","))))


def _lineage(sheet: Sheet) -> str | None:
    return f"{listable(sheet.character.race)} {lists.classes(sheet)}".strip() or None


def _initials(alignment: str) -> str:
    """Such as "LG". Words that are no alignment have no place on this line."""
    words = alignment.upper().replace("TRUE ", "").split()
    initials = "".join(each[0] for each in words) if len("".join(words)) > 2 else "".join(words)
    return initials if initials in {"N", *(a + b for a in "LNC" for b in "GNE")} else ""


def _bonus(sheet: Sheet, name: str) -> str:
    return signed(sheet.stats[name].value)


def _saves(sheet: Sheet) -> str:
    return ", ".join(f"{name.title()} {_bonus(sheet, name)}" for name in ("fort", "ref", "will"))


def _scores(sheet: Sheet) -> str:
    return ", ".join(f"{a.title()} {sheet.stats[a].text}" for a in sheet.hero.book.abilities)


def _other_acs(sheet: Sheet) -> str:
    touch, flat = (sheet.stats[name].value for name in ("touch_ac", "flat_footed_ac"))
    return f"touch {touch}, flat-footed {flat}"


def _armor_parts(sheet: Sheet) -> str:
    """Such as "(+7 armor, +1 Dex)"."""
    sums: Counter[str] = Counter()
    _, *bonuses = sheet.stats["ac"].tally.parts  # the first is the base of 10
    for part in _counted(bonuses):
        label = "size" if part in size_modifier(sheet.hero) else _LABELS.get(part.type, part.type)
        sums[label or listable(part.source.partition(":")[0])] += int(part.counted)
    listed = ", ".join(f"{signed(n)} {name}" for name, n in sorted(sums.items()) if n)
    return listed and f"({listed})"


def _counted(parts: Iterable[Part]) -> Iterator[Part]:
    """A suit and its enhancement stay together, as one bonus."""
    for part in parts:
        if isinstance(part, Tally) and part.type == "untyped":
            yield from _counted(part.parts if part.counted else ())
        else:
            yield part


def _defenses(sheet: Sheet) -> list[str]:
    reductions = lists.guarded(sheet, "reduction")
    resistance = sheet.stats["spell_resistance"].value
    lines = (
        *(f"DR {n}/{passed_by.replace('nothing', '—')}" for passed_by, n in reductions),
        line("Immune", (harm for harm, _ in lists.guarded(sheet, "immune"))),
        line("Resist", (f"{harm} {n}" for harm, n in lists.guarded(sheet, "resist"))),
        f"SR {resistance}" if resistance > 0 else None,
        line("Weaknesses vulnerable to", (harm for harm, _ in lists.guarded(sheet, "vulnerable"))),
    )
    return list(filter(None, lines))


def _routines(sheet: Sheet, strikes: list[Strike], *, with_manner: bool = False) -> list[str]:
    """Each weapon is an alternative, but natural attacks are made together."""
    natural = [each for each in strikes if each.wielded.weapon.style == "natural"]
    routines = [*([each] for each in strikes if each.wielded.weapon.style != "natural"), natural]
    return [", ".join(_attack(sheet, each, with_manner) for each in made) for made in routines]


def _attack(sheet: Sheet, strike: Strike, with_manner: bool) -> str:
    weapon = strike.wielded.weapon
    count = weapon.grip.count if weapon.style == "natural" else 1
    bonuses = "/".join(map(signed, strike.bonuses[:1] if count > 1 else strike.bonuses))
    manner = " ranged" if lists.is_ranged(strike) else " melee"
    threshold, multiplier = critical(sheet.hero, strike.wielded)
    threat = f"/{threshold}-20" * (threshold < 20) + f"/x{multiplier}" * (multiplier != 2)
    own, riders = lists.damage(strike)
    name = f"{count} " * (count > 1) + lists.weapon_name(strike).lower()
    touch = " touch" * weapon.aim.touch
    return f"{name} {bonuses}{manner * with_manner}{touch} ({own}{threat}{riders})"


def _spells(sheet: Sheet) -> Lines:
    for repertoire in lists.repertoires(sheet):
        if (caster := repertoire.caster) is None:
            yield "Spell-Like Abilities:"
            for uses, names in lists.by_uses(sheet, repertoire).items():
                yield f"{uses}—{', '.join(names)}"
            continue
        _, level = casters(sheet.hero)[key(caster.name)]
        name, figures = listable(caster.name), f"CL {lists.ordinal(caster.caster_level_at(level))}"
        if (concentration := key(f"concentration.{caster.name}")) in sheet.hero.rules:
            figures += f"; concentration {signed(sheet.hero.value(concentration))}"
        ready = _prepared(sheet, caster)
        if ready:
            yield f"{name} Spells Prepared ({figures})"
            yield from (_of_level(sheet, caster, at, ready[at]) for at in sorted(ready)[::-1])
        if not ready or caster.casting != "list":
            yield f"{name} Spells Known ({figures})"
            for at, spells in reversed(repertoire.by_level.items()):
                yield _of_level(sheet, caster, at, list({e.name: e for e in spells}.values()))


def _prepared(sheet: Sheet, caster: ClassLevels) -> dict[int, list[Feature]]:
    ready: dict[int, list[Feature]] = {}
    for shelf in shelves(sheet):
        if shelf.caster.name == caster.name and shelf.spells:
            ready.setdefault(shelf.stat.room.slot_level, []).extend(e.spell for e in shelf.spells)
    return ready


def _of_level(sheet: Sheet, caster: ClassLevels, level: int, spells: list[Feature]) -> str:
    daily = 0 if caster.prepares else lists.slots(sheet, level, caster.name)
    head = (lists.ordinal(level) if level else "0") + f" ({daily}/day)" * bool(daily)
    by_name = {lists.spell_name(each): each for each in spells}
    counts = sorted(Counter(map(lists.spell_name, spells)).items())
    return f"{head}—{', '.join(lists.with_dc(sheet, by_name[name], n) for name, n in counts)}"
