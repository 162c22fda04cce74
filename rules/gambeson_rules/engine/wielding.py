"""A weapon in use, with its ammunition, and the sums that all games' attacks share."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from gambeson_rules.character.editing import value_at
from gambeson_rules.character.features import Feature
from gambeson_rules.character.items import Ammunition, Item, Weapon
from gambeson_rules.dice.algebra import unlabeled
from gambeson_rules.dice.expression import Labeled
from gambeson_rules.engine.effect_index import Scope
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.names import EXTRA_STRENGTH, SECOND_ATTACK, SOLE_WEAPON
from gambeson_rules.engine.parts import TRAINED
from gambeson_rules.engine.tally import Line, Part, Tally, line, remark
from gambeson_rules.errors import Path
from gambeson_rules.text import key

HURLED = "hurled"
"""The variant of a melee weapon that magic throws, for one attack."""
HURLING = {f"hurled_with_{ability}": ability for ability in ("int", "wis", "cha")}
_HURLED_FEET = 30
_SECOND = "second_"


class Wielded(NamedTuple):
    name: str
    path: Path
    """It is empty for the unarmed attack that everyone has."""
    weapon: Weapon
    scope: Scope
    ammunition: Ammunition | None = None
    ammunition_path: Path = ()
    variant: int | str | None = None
    """The place of one of the weapon's variants, "thrown", `HURLED`, or a second attack's key."""
    spell: Feature | None = None
    """The spell that the weapon stands for."""

    @property
    def key(self) -> str:
        if self.spell:
            return spell_key(self.path)
        if not self.path:
            return "unarmed"
        return f"{self.path[1]}" + ("" if self.variant is None else f".{self.variant}")

    @property
    def is_second_attack(self) -> bool:
        """Whether a feature gives it beside the usual attacks, so that it is made only once."""
        return str(self.variant).startswith(_SECOND)

    @property
    def casts_rays(self) -> bool:
        """Whether one use makes all its attacks, unlike a weapon or a bomb."""
        return self.spell is not None and self.weapon.style != "thrown"

    def is_same_as(self, other: "Wielded") -> bool:
        """Whether `other`, from before an edit, is this way of using this weapon or spell."""
        mine, theirs = self.spell or self.weapon, other.spell or other.weapon
        return self.variant == other.variant and (mine.id == theirs.id != "" or mine == theirs)


def spell_key(path: Path) -> str:
    return ".".join(map(str, ("spell", *path)))


def weapons_in_use(hero: Hero) -> list[Weapon]:
    weapons = (item for item in hero.character.items if isinstance(item, Weapon))
    return [weapon for weapon in weapons if hero.effects.is_on(weapon)]


def _natural_attacks(hero: Hero) -> int:
    return sum(each.grip.count for each in hero.once(weapons_in_use) if each.style == "natural")


def _holds_two(hero: Hero) -> bool:
    return any(each.grip.off_hand for each in hero.once(weapons_in_use))


def facts_of(hero: Hero, weapon: Weapon) -> frozenset[str]:
    """A sole weapon is the only natural attack, or is held with none in the off hand."""
    facts, natural = hero.book.weapons.facts(weapon), weapon.style == "natural"
    facts |= {EXTRA_STRENGTH} if float(weapon.hit.strength_share or 0) > 1 else set()
    is_sole = hero.once(_natural_attacks) == 1 if natural else not hero.once(_holds_two)
    return facts | {SOLE_WEAPON} if is_sole and weapon.style != "spell" else facts


def wielded_weapons(hero: Hero) -> Iterator[Wielded]:
    """Each weapon that is in force, followed by its variants."""
    items = list(enumerate(hero.character.items))
    quivers = {
        reference: (item, ("items", index))
        for index, item in reversed(items)
        if isinstance(item, Ammunition)
        for reference in item.references
    }
    for index, weapon in items:
        if not isinstance(weapon, Weapon) or not hero.effects.is_on(weapon):
            continue
        path, facts = ("items", index), facts_of(hero, weapon)
        shoots = key(weapon.grip.ammunition) if "ranged" in facts else ""
        ammunition, its_path = quivers.get(shoots, (None, ()))
        scope = Scope(facts=facts).including(path, weapon)
        if weapon.tags and hero.amount("proficient", scope) > 0:
            scope = scope._replace(facts=facts | {TRAINED})
        scope = scope.including(its_path, ammunition) if ammunition else scope
        plain = Wielded(weapon.title, path, weapon, scope, ammunition, its_path)
        yield plain
        if hero.book.weapons.throws_melee and weapon.style == "melee" and weapon.range:
            thrown = weapon.model_copy(update={"style": "thrown", "two_handed": False})
            scope = scope._replace(facts=facts_of(hero, thrown))
            yield Wielded(f"{weapon.title} (thrown)", path, thrown, scope, variant="thrown")
        if weapon.style == "melee":
            yield from _hurled(hero, plain)
        yield from _second_attacks(hero, plain) if SECOND_ATTACK in hero.effects.spellings else ()
        for place, variant in enumerate(weapon.variants):
            scope = plain.scope.including((*path, "variants", place), variant)
            name = f"{weapon.title}: {variant.title}"
            yield plain._replace(name=name, scope=scope, variant=place)


def bare_hands(hero: Hero) -> Wielded | None:
    """The game's unarmed attack, unless the character has one of its own or another body."""
    character, weapon = hero.character, hero.book.unarmed(hero.character)
    if weapon is None or character.bond or hero.effects.shape:
        return None
    if any(isinstance(item, Weapon) and item.style == weapon.style for item in character.items):
        return None
    scope = Scope(tuple(sorted(weapon.references)), facts_of(hero, weapon) | {TRAINED})
    return Wielded(weapon.title, (), weapon, scope)


def weapons_and_hands(hero: Hero) -> Iterator[Wielded]:
    return filter(None, (*wielded_weapons(hero), bare_hands(hero)))


def _hurled(hero: Hero, plain: Wielded) -> Iterator[Wielded]:
    """A hurled weapon attacks with the best of the abilities that the effects offer."""
    if abilities := [name for flag, name in HURLING.items() if hero.amount(flag, plain.scope)]:
        weapon = plain.weapon.updated(
            style="thrown",
            two_handed=False,
            ability=max(abilities, key=hero.named),
            range=(_HURLED_FEET,),
            grip={"off_hand": False},
        )
        scope = plain.scope._replace(facts=facts_of(hero, weapon))
        yield Wielded(f"{weapon.title} ({HURLED})", plain.path, weapon, scope, variant=HURLED)


def _second_attacks(hero: Hero, plain: Wielded) -> Iterator[Wielded]:
    """An effect's dice take the place of the weapon's, as for a blow with a polearm's butt."""
    offers = hero.with_bonuses(SECOND_ATTACK, plain.scope).lines()
    for source, dice in {e.source: e.dice for e in offers if e.counted > 0 or e.dice}.items():
        weapon = plain.weapon
        if dice:
            kind = dice[0].label if isinstance(dice[0], Labeled) else weapon.hit.damage_type
            hit = {"versatile": "", "damage_type": kind}
            weapon = weapon.updated(damage=str(unlabeled(dice[0])), hit=hit)
        name = f"{weapon.title} ({source})"
        yield plain._replace(name=name, weapon=weapon, variant=_SECOND + key(source))


def enhancement(item: Item, target: str) -> list[Line]:
    """An item's own magic, on "attack" or on "damage"."""
    value = item.enhancement
    split = item.damage_enhancement if isinstance(item, Weapon | Ammunition) else None
    if target == "damage" and split is not None:
        value = split
    return [line(f"{item.title}: enhancement", value, "enhancement")] if value else []


def magic(hero: Hero, wielded: Wielded, target: str) -> list[Part]:
    lines = enhancement(wielded.ammunition, target) if wielded.ammunition else []
    own: list[Part] = [*enhancement(wielded.weapon, target)]
    if "weapon_enhancement" in hero.effects.spellings:
        more = hero.with_bonuses("weapon_enhancement", wielded.scope)
        source = f"{wielded.weapon.title}: enhancement"
        own = [Tally(*own, more, source=source, type="enhancement").within_ceilings()]
    return [*own, *(each._replace(stacks=hero.book.weapons.ammunition_stacks) for each in lines)]


def _as_it_is(dice: Line) -> Line:
    return dice


def damage_dice(
    hero: Hero,
    wielded: Wielded,
    own: Callable[[Line], Line] = _as_it_is,
    offered: Callable[[Line], Line] = _as_it_is,
) -> Tally:
    """The weapon's damage; ammunition that has dice of its own replaces a launcher's.

    A game can adjust the weapon's `own` dice, and any that effects have `offered` in their place.
    """
    weapon, ammunition = wielded.weapon, wielded.ammunition
    field = ("hit", "versatile") if weapon.two_handed and weapon.hit.versatile else ("damage",)
    typed = own(
        line(weapon.title, hero.worked_out(value_at(weapon, field), (*wielded.path, *field)))
    )
    parts: list[Part] = [typed]
    if ammunition and ammunition.damage != "":
        dice = hero.worked_out(ammunition.damage, (*wielded.ammunition_path, "damage"))
        replaced = [typed.denied(f"{ammunition.title} deals the damage")] if weapon.damage else []
        parts = [line(ammunition.title, dice), *replaced]
    elif weapon.damage == "":
        parts = [remark(weapon.title, "no damage is typed for it")]
    return Tally(*hero.base("damage", *parts, scope=wielded.scope, adjust=offered))


def with_bonuses(hero: Hero, wielded: Wielded, target: str, *own: Part) -> Tally:
    """Sums `own`, the weapon's magic and each effect on the target, within any limit."""
    total = hero.with_bonuses(target, wielded.scope, *own, *magic(hero, wielded, target))
    return hero.limited(target, total, wielded.scope)


def attack_total(hero: Hero, wielded: Wielded, *own: Part, more: Sequence[Part] = ()) -> Tally:
    """An effect can replace the `own` lines; `more` stack along with the effects."""
    base = hero.base("attack", *own, scope=wielded.scope)
    override = wielded.weapon.grip.attack_override if wielded.variant is None else None
    return with_bonuses(hero, wielded, "attack", *base, *more).overridden(override)


def damage_total(hero: Hero, wielded: Wielded, *own: Part) -> Tally:
    return with_bonuses(hero, wielded, "damage", damage_dice(hero, wielded), *own)
