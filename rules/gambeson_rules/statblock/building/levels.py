"""Race, classes and racial Hit Dice."""

from collections import Counter

from gambeson_rules.character.character import ClassLevels, Race
from gambeson_rules.character.editing import validated
from gambeson_rules.statblock.block import Block
from gambeson_rules.statblock.building import progressions
from gambeson_rules.statblock.building.draft import Draft, changed, titled
from gambeson_rules.statblock.building.progressions import Progression


def add_levels(draft: Draft) -> None:
    block = draft.block
    _add_race(draft)
    if block.game == "srd5":
        draft.classes = [_levels("Hit Dice", dice.number, dice.die) for dice in block.hit_dice]
        if block.challenge is not None:
            draft.fields["choices"]["challenge"] = block.challenge
        # A monster's block lists just the saves that it is proficient in.
        saves = tuple(stat.removeprefix("save.") for stat in block.totals if "." in stat)
        draft.classes[0] = changed(draft.classes[0], saves=saves)
        return

    left: Counter[str] = Counter()
    for dice in block.hit_dice:
        left[dice.die] += dice.number
    type, classes = block.type, block.classes
    if not classes and _has_unnamed_class(block):
        first = block.hit_dice[0]
        classes = [(progressions.CLASS_BY_DIE.get(first.die, "warrior"), first.number)]
        draft.notes.append(f"The block names no class. Its dice suggest {classes[0][0]}.")
        type = "animal"  # a lycanthrope's other dice
    for words, level in classes:
        if 0 < level <= left.total():
            draft.classes.append(_class_levels(draft, words, level, left))
            left[draft.classes[-1].hit_dice] -= level
    racial, count = [], left.total()
    for die, number in left.most_common():
        if (number := min(number, count)) > 0:
            name = f"{titled(type)} Hit Dice".strip()
            racial.append(_levels(name, number, die, progressions.of_type(block, type, die)))
            count -= number
    draft.classes[:0] = racial
    if not racial:
        _maximize_first_die(draft)


def _has_unnamed_class(block: Block) -> bool:
    """A humanoid's own dice are d8s, and in 3.5 it never has just one. A lycanthrope has both."""
    first, *others = block.hit_dice
    if block.type != "humanoid":
        return False
    if others:
        return block.game == "srd35" and "shapechanger" in block.subtypes
    return first.die in ("d10", "d12") or (block.game == "srd35" and first == (1, "d8"))


def _add_race(draft: Draft) -> None:
    block = draft.block
    words = block.lineage.replace(",", " ").split()
    if block.game == "srd35" and not block.classes:
        words = []  # a name such as "Human Skeleton" does not give the race's traits
    for word in words:
        if race := draft.find(Race, word, "races"):
            features = tuple(changed(f, choice="") if f.asks else f for f in race.features)
            draft.fields |= {"race": race.name, "ancestry": changed(race, features=features)}
            return
    draft.fields["race"] = titled(block.type)


def _class_levels(draft: Draft, words: str, level: int, dice: Counter[str]) -> ClassLevels:
    """`words` can start with a race, as in "frost giant ranger"."""
    endings = [" ".join(words.split()[-count:]) for count in (2, 1)]
    name = next((each for each in endings if each in progressions.OTHER_CLASSES), endings[-1])
    fitting = [die for die, number in dice.items() if number == level]
    printed = fitting[-1] if fitting else dice.most_common(1)[0][0]
    known = draft.find(
        ClassLevels, "wizard" if name in progressions.SPECIALISTS else name, "classes"
    )
    if known is None:
        return _levels(name.title(), level, printed, progressions.of_class(name, printed))
    # A template can change a class's hit die.
    retyped = dice[known.hit_dice] <= 0 and fitting
    return changed(known, level=level, hit_dice=printed if retyped else known.hit_dice)


def _levels(name: str, level: int, die: str, gives: Progression | None = None) -> ClassLevels:
    fields = {"attack_bonus": gives.attack_bonus, "saves": gives.saves.split()} if gives else {}
    return validated(ClassLevels, {"name": name, "level": level, "hit_dice": die} | fields)


def _maximize_first_die(draft: Draft) -> None:
    """A player's class starts with a full hit die, and an NPC's class does not."""
    for place, levels in enumerate(draft.classes):
        if levels.name.lower() not in progressions.NPC_CLASSES:
            sides = int(levels.hit_dice.partition("d")[2])
            draft.classes[place] = changed(levels, hp_rolls=(sides,))
            return
