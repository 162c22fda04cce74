"""One way to attack, with its bonus and its damage."""

from typing import NamedTuple

from gambeson_rules.character.editing import Change
from gambeson_rules.dice.algebra import with_like_dice_merged
from gambeson_rules.dice.expression import Expression
from gambeson_rules.dice.printing import dice_in_words
from gambeson_rules.engine.stat import Stat, with_dice
from gambeson_rules.engine.stat_rules import SIGNED, Notation
from gambeson_rules.engine.tally import Tally
from gambeson_rules.engine.wielding import Wielded
from gambeson_rules.text import signed


def strike_name(wielded_key: str) -> str:
    return f"weapon.{wielded_key}"


class Chore(NamedTuple):
    """What readies a weapon, such as loading it."""

    verb: str
    change: Change


class Strike(NamedTuple):
    wielded: Wielded
    attack: Tally
    damage: Tally
    damage_roll: Expression
    """The damage as it is rolled, which a limit can make more than a plain sum."""
    routine: tuple[int, ...] = (0,)
    """What each attack of a full attack adds to the first one's bonus."""
    ability: str | None = None
    details: tuple[str, ...] = ()
    """A few words each: its range, its ammunition, its state."""
    blocked: str = ""
    """Why it cannot be used now."""
    instead_of_bonus: str = ""
    """What to show where the attacker does not roll, such as a save's DC."""
    touch_within: int = 0
    """Within so many feet it needs only touch AC, as a bullet does."""
    chore: Chore | None = None

    @property
    def name(self) -> str:
        return strike_name(self.wielded.key)

    @property
    def label(self) -> str:
        return self.wielded.name

    @property
    def is_unerring(self) -> bool:
        """A spell that only rolls its damage."""
        return self.wielded.spell is not None and not self.wielded.spell.impact.attack

    @property
    def has_routine(self) -> bool:
        """A spell's several rays are always rolled together, so they are no routine to choose."""
        return len(self.routine) > 1 and not self.wielded.casts_rays

    @property
    def own_dice(self) -> tuple[Expression, ...]:
        """The weapon's own damage, which comes before all that effects add."""
        return self.damage.parts[0].dice

    @property
    def bonuses(self) -> list[int]:
        return [self.attack.value + step for step in self.routine]

    @property
    def attack_stat(self) -> Stat:
        text = "/".join(map(signed, self.bonuses))
        if self.attack.dice:
            text = with_dice(f"({text})" if len(self.routine) > 1 else text, self.attack.dice)
        if self.wielded.casts_rays and len(self.routine) > 1:
            text = f"{with_dice(signed(self.attack.value), self.attack.dice)} × {len(self.routine)}"
        plain = self.wielded.variant is None and not (self.instead_of_bonus or self.wielded.spell)
        path = self.wielded.path
        override = (*path, "grip", "attack_override") if plain and path else ()
        name, label = f"attack.{self.wielded.key}", f"{self.label} attack"
        return Stat(
            name,
            label,
            self.instead_of_bonus or text,
            self.attack,
            override,
            entry=self.wielded.path,
            form=Notation.PLAIN if self.instead_of_bonus else SIGNED,
        )

    @property
    def damage_stat(self) -> Stat:
        name = f"damage.{self.wielded.key}"
        return Stat(name, f"{self.label} damage", self.damage_words(), self.damage)

    def damage_words(self, kind: str = "") -> str:
        """Words the damage of each hit. What only one of several rays has is told apart."""
        has_rays = self.wielded.spell and len(self.routine) > 1
        lines = list(self.damage.lines()) if has_rays else []
        once = Tally(*(each for each in lines if each.once))
        if not (once.value or once.dice):
            dice = self.damage_roll
            return dice_in_words(with_like_dice_merged(dice) if self.wielded.spell else dice, kind)
        usual = Tally(*(each for each in lines if not each.once)).expression
        return f"{dice_in_words(usual, kind)}, and {dice_in_words(once.expression)} more once"
