"""What armor costs its wearer, once its make and material are taken into account."""

from collections.abc import Iterator, Sequence

from gambeson_rules.character.character import Character
from gambeson_rules.character.effects import Effect
from gambeson_rules.character.features import Feature
from gambeson_rules.character.items import CATEGORIES, Armor, Item
from gambeson_rules.d20.load import LOADS, load_steps
from gambeson_rules.engine import standard_stats
from gambeson_rules.engine.effect_index import WHOLE_HERO
from gambeson_rules.engine.effect_lines import lines_of
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.tally import Line, Tally, line
from gambeson_rules.inventory.carrying import load_title

_ALWAYS_MASTERWORK = ("adamantine", "darkwood", "dragonhide", "mithral")


def is_masterwork(item: Item) -> bool:
    return item.masterwork or item.enhancement > 0 or item.material in _ALWAYS_MASTERWORK


def category(item: Armor) -> str | None:
    """Mithral armor moves as one category lighter."""
    if item.category and item.material == "mithral":
        return CATEGORIES[max(0, CATEGORIES.index(item.category) - 1)]
    return item.category


def max_dex(item: Armor) -> int | None:
    return None if item.max_dex is None else item.max_dex + (2 if item.material == "mithral" else 0)


def penalty_of(item: Armor) -> Line:
    eased = {"mithral": 3, "darkwood": 2}.get(item.material or "", int(is_masterwork(item)))
    return line(item.title, -max(0, item.check_penalty - eased))


def figures_of(worn: Sequence[Armor]) -> dict[str, int]:
    """Formulas can name these facts about the armor and shields that are worn."""
    shields = [each for each in worn if each.kind == "shield"]
    return {
        "buckler": any("buckler" in each.tags for each in shields),
        "tower_shield": any("tower_shield" in each.tags for each in shields),
        "armor_plus": max((each.enhancement for each in worn if each not in shields), default=0),
        "shield_bonus": max((each.bonus for each in shields), default=0),
        "shield_plus": max((each.enhancement for each in shields), default=0),
    }


def as_worn(item: Armor) -> Armor:
    return item.updated(
        category=category(item),
        max_dex=max_dex(item),
        check_penalty=-int(penalty_of(item).counted),
        spell_failure=_failure_of(item),
    )


def _failure_of(item: Armor) -> int:
    return max(0, item.spell_failure - (10 if item.material == "mithral" else 0))


def check_penalty(hero: Hero) -> Tally:
    """Effects such as armor training ease the armor's share, and never turn it into a bonus."""
    armor, shields = (
        [penalty_of(item) for _, item in hero.worn[kind]] for kind in ("armor", "shield")
    )
    eased = hero.total("check_penalty", *armor).capped(
        0, lambda _: "there is no more penalty to ease"
    )
    if shields and (easing := hero.bonuses("shield_penalty")):
        both = Tally(*shields, *easing).capped(0, lambda _: "there is no more penalty to ease")
        eased, shields = Tally(eased, both), []
    whole, burden = Tally(eased, *shields), LOADS[load_steps(hero)]
    if burden.check_penalty < whole.value:
        return whole.denied("the load's penalty is worse") + line(
            load_title(burden.name), burden.check_penalty
        )
    return whole


def spell_failure(hero: Hero) -> Tally:
    lines = [line(item.title, _failure_of(item)) for item in hero.all_worn]
    helped = Tally(*hero.base("spell_failure", *lines)).reversed() + hero.stack(
        *hero.bonuses("spell_failure")
    )
    return helped.capped(0, lambda _: "it cannot go below 0").reversed()


def normal_speed(hero: Hero) -> Tally:
    """Medium and heavy armor or loads take a third, before magic adds to what is left."""
    plain = [e for e in hero.effects.general("speed", "add") if e.effect.type != "enhancement"]
    natural = hero.stack(
        *hero.base("speed", standard_stats.base_speed(hero)), *lines_of(hero, plain, WHOLE_HERO)
    )
    if burden := _slowed_by(hero):
        two_thirds = 5 * -(-2 * natural.value // 15)  # rounded up to 5 ft
        lost = line(burden, two_thirds - natural.value)
        if regained := hero.bonuses("slowed_speed"):
            return natural + Tally(lost, *regained).capped(0, lambda _: "no more speed is lost")
        natural += lost
    return natural


def speed(hero: Hero) -> Tally:
    magic = [each for each in hero.bonuses("speed") if each.type == "enhancement"]
    natural = hero.stat("normal_speed")
    whole = hero.stack(natural, *magic)
    if hero.amount("three_quarter_speed"):
        whole += line("Three-quarters speed", whole.value * 3 // 20 * 5 - whole.value)
    if hero.amount("half_speed"):
        whole += line("Half speed", whole.value // 10 * 5 - whole.value)
    return whole.capped(5, lambda _: "overloaded") if load_steps(hero) == len(LOADS) - 1 else whole


def _slowed_by(hero: Hero) -> str:
    for _, item in hero.worn["armor"]:
        if CATEGORIES.index(category(item) or "light") > hero.amount("armor_speed"):
            return item.title
    laden = load_steps(hero) > 0 and not hero.amount("load_speed")
    return load_title(LOADS[load_steps(hero)].name) if laden else ""


def adamantine(character: Character) -> Iterator[Feature]:
    """Adamantine armor stops 1, 2 or 3 damage, by its weight."""
    for item in character.items:
        if item.material == "adamantine" and isinstance(item, Armor) and item.category:
            amount = 1 + CATEGORIES.index(item.category)
            if item.equipped and not item.place.left_behind:
                effect = Effect(target="reduction.nothing", value=amount, only_for=item.reference)
                yield Feature(name=item.title, effects=(effect,))
