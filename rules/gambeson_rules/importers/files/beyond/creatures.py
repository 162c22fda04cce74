"""Familiars, mounts and pets. Each is a monster, so it is written as a stat block and read."""

from collections.abc import Iterator

from gambeson_rules.errors import RulesError
from gambeson_rules.importers.files.beyond import codes
from gambeson_rules.importers.files.beyond.export import Export, Typed
from gambeson_rules.importers.files.json_files import Node
from gambeson_rules.importers.files.rules_text import plain
from gambeson_rules.importers.record import Record

_WILD_SHAPES = 1
_MOST_CREATURES = 20
_FIRST_WHOLE_CHALLENGE = 5
_TYPES = {1: "aberration", 2: "beast", 3: "celestial", 4: "construct", 6: "dragon", 7: "elemental"}
_TYPES |= {8: "fey", 9: "fiend", 10: "giant", 11: "humanoid", 13: "monstrosity", 16: "undead"}


def add_creatures(export: Export, master: Record) -> None:
    """A wild shape is a form to take, which the Shapes page does, so only its name is kept."""
    creatures = list(export.root["creatures"])
    friends = [each for each in creatures if each["groupId"].number != _WILD_SHAPES]
    master.minions += _read(export, friends[:_MOST_CREATURES], master)
    others = [each for each in creatures if each not in friends[:_MOST_CREATURES]]
    if names := [codes.name_of(each["definition"]) for each in others[:200]]:
        master.notes.append(f"Wild shapes and other creatures: {', '.join(names)}")


def _read(export: Export, creatures: list[Node], master: Record) -> Iterator[Record]:
    for each in creatures:
        from gambeson_rules.importers.statblock import cleaning, srd5

        name = codes.name_of(each) or codes.name_of(each["definition"])
        try:
            record = srd5.read(cleaning.cleaned(_block(export, each)))
        except RulesError as error:
            export.unread.append(f"{name}: {error.cause}")
            continue
        record.name, record.conventions = name, master.conventions
        record.program, record.damage_taken = (
            master.program,
            max(0, each["removedHitPoints"].number),
        )
        yield record


def _block(export: Export, entry: Node) -> str:
    monster, id = entry["definition"], entry["id"].text
    armor = export.typed(Typed.CREATURE_AC, id) or monster["armorClass"]
    hit_points = export.typed(Typed.CREATURE_HIT_POINTS, id) or monster["averageHitPoints"]
    scores = {each["statId"].number: each["value"].number for each in monster["stats"]}
    walks = (
        each["speed"].number for each in monster["movements"] if each["movementId"].number == 1
    )
    size = codes.SIZES.get(monster["sizeId"].number, "medium")
    challenge = max(0, monster["challengeRatingId"].number - _FIRST_WHOLE_CHALLENGE + 1)
    lines = (
        "Creature",
        f"{size} {_TYPES.get(monster['typeId'].number, 'beast')}, unaligned",
        f"Armor Class {armor.number} {plain(monster['armorClassDescription'].text[:100])}",
        f"Hit Points {hit_points.number} ({codes.dice_of(monster['hitPointDice']) or '1d8'})",
        f"Speed {next(walks, 0)} ft.",
        " ".join(name.upper() for name in codes.ABILITY_IDS.values()),
        " ".join(f"{(n := scores.get(at, 10))} ({(n - 10) // 2:+d})" for at in codes.ABILITY_IDS),
        f"Challenge {challenge}",
        plain(monster["specialTraitsDescription"].text),
        "Actions",
        plain(monster["actionsDescription"].text),
    )
    return "\n".join(lines)
