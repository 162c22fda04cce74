"""Everything worked out for one character. Whatever shows a number reads it here."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property, partial
from itertools import chain
from typing import cast

from gambeson_rules.character.character import Character
from gambeson_rules.character.editing import value_at
from gambeson_rules.character.feature_parts import ITEM
from gambeson_rules.character.features import Feature
from gambeson_rules.engine.fields import Question
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.on_demand import OnDemand
from gambeson_rules.engine.stat import Stat
from gambeson_rules.engine.stat_rules import SECTION_TITLES, Group, StatRule
from gambeson_rules.engine.strike import Strike, strike_name
from gambeson_rules.engine.tally import Tally
from gambeson_rules.engine.wielding import Wielded, bare_hands, spell_key, wielded_weapons
from gambeson_rules.errors import Path, RulesError
from gambeson_rules.text import key, quoted, unknown
from gambeson_rules.units import in_metric


def _squeezed(name: str) -> str:
    return key(name).replace("_", "")


def _is_trained(skill: Stat, character: Character) -> bool:
    return bool(character.ranks.get(key(skill.name))) or any(
        part.type == "proficiency" and part.counted for part in skill.tally.parts
    )


class Sheet:
    """A part is worked out when it is first read. `Game.compute` reads all that can be at fault."""

    def __init__(
        self,
        hero: Hero,
        weapon_strike: Callable[[Hero, Wielded], Strike],
        spell_strike: Callable[[Hero, Path, Feature], Strike],
    ) -> None:
        self.hero = hero
        self.character = hero.character
        self._weapon_strike = weapon_strike
        self._spell_strike = spell_strike
        self._worked_out: dict[str, Stat] = {}
        self.warnings: tuple[str, ...] = ()
        self.questions: tuple[Question, ...] = ()
        self.companions: tuple[Sheet, ...] = ()
        self.ticked: dict[object, Sheet] = {}
        """The same character with situations ticked, as far as rolls have asked for it."""
        self.news: list[str] = []
        """The catalog fixes that were taken as the file was opened."""

    def of(self, hero: Hero) -> "Sheet":
        """The sheet of another hero of this game, for a glance at a few of its numbers."""
        return Sheet(hero, self._weapon_strike, self._spell_strike)

    def spell_strike(self, path: Path, spell: Feature) -> Strike:
        """A spell that attacks or deals damage, as it was last cast."""
        return self._spell_strike(self.hero, path, spell)

    @cached_property
    def stats(self) -> dict[str, Stat]:
        return {rule.name: self._stat(rule) for rule in self.hero.rules.values()}

    def _stat(self, rule: StatRule) -> Stat:
        """Works out one stat without the others, and only once."""
        if rule.name not in self._worked_out:
            self._worked_out[rule.name] = Stat.of(self.hero, rule)
        return self._worked_out[rule.name]

    @cached_property
    def strikes(self) -> tuple[Strike, ...]:
        return self._attacks(self._weapons)

    @cached_property
    def unarmed(self) -> tuple[Strike, ...]:
        """The attack that needs no weapon, unless the character's own weapons include one."""
        return self._attacks(self._hands)

    @property
    def summary(self) -> str:
        """Such as "Human Fighter 5 / Rogue 2 · Upheaval"."""
        classes = " / ".join(each.title for each in self.hero.classes if each.level)
        who = f"{self.character.race.strip()} {classes}".strip()
        return f"{who} · {self.hero.book.title}" if who else self.hero.book.title

    @property
    def main_defense(self) -> Stat:
        return self._stat(self.hero.rules[self.hero.book.main_defense])

    @property
    def max_hp(self) -> Stat | None:
        """None in a game that has no hit points."""
        rule = self.hero.rules.get("max_hp")
        return rule and self._stat(rule)

    @property
    def hit_points(self) -> int:
        return (self.max_hp.value if self.max_hp else 0) - self.character.hit_points.damage

    @property
    def shape_hit_points(self) -> tuple[int, int] | None:
        """What is left and the most, while a shape has its own."""
        _, shape = self.hero.effects.shape or ((), None)
        if shape is None or not shape.shape.hit_points:
            return None
        return max(0, shape.shape.hit_points - shape.running.wounds), shape.shape.hit_points

    @property
    def shape_text(self) -> str:
        if not (shape := self.hero.effects.shape):
            return ""
        own = f", over your own {self.hit_points}/{self.stats['max_hp'].text}"
        return f"As {shape[1].title}{own if self.shape_hit_points else ''}"

    @property
    def is_metric(self) -> bool:
        return self.hero.is_metric

    def worded(self, text: str) -> str:
        """`text`, with its measures in the player's units."""
        return in_metric(text) if self.is_metric else text

    def is_overridden(self, stat: Stat) -> bool:
        return bool(stat.override) and value_at(self.character, stat.override) is not None

    def left(self, name: str) -> int:
        """How much of something that runs out is still there."""
        return self.hero.left(key(name))

    def spent(self, name: str) -> int:
        return self.hero.spent(key(name))

    def text_of(self, stat: Stat) -> str:
        """Its text, or how much is left of it if it runs out."""
        return f"{self.left(stat.name)} of {stat.text}" if stat.runs_out else stat.text

    def group(self, *groups: Group) -> list[Stat]:
        return [self._stat(rule) for group in groups for rule in self._groups.get(group, ())]

    def family(self, name: str) -> list[Stat]:
        return [stat for stat in self.stats.values() if stat.family == name]

    @cached_property
    def _groups(self) -> dict[Group, list[StatRule]]:
        groups: dict[Group, list[StatRule]] = {}
        for rule in self.hero.rules.values():
            groups.setdefault(rule.group, []).append(rule)
        return groups

    def listed(self, group: Group) -> list[Stat]:
        """As `group`, without untrained skills, and without uses and protections that are 0."""
        stats = self.group(group)
        if group == "skill":
            return [stat for stat in stats if _is_trained(stat, self.character)]
        return (
            [s for s in stats if s.value > 0] if group in ("uses", "slots", "protection") else stats
        )

    @property
    def saves(self) -> list[Stat]:
        """The game's own few, or else one for each ability, or none."""
        of_abilities = (self.stats.get(f"save.{name}") for name in self.hero.book.abilities)
        return self.group("save") or list(filter(None, of_abilities))

    @property
    def ability_table(self) -> dict[str, list[Stat]]:
        """Rows such as "Score" and "Save", each with a stat for every ability."""
        rows: dict[str, list[Stat]] = {}
        for stat in self.group("ability"):
            rows.setdefault(stat.short_label, []).append(stat)
        return rows

    @property
    def sections(self) -> dict[str, list[Stat]]:
        """By heading, the stats that are listed below attacks and abilities."""
        groups = {title: self.listed(group) for group, title in SECTION_TITLES.items()}
        return {title: stats for title, stats in groups.items() if stats}

    def number(self, name: str) -> Stat | None:
        """Any number by its name, a weapon's attack and damage included."""
        target, _, weapon = name.partition(".")
        strike = self.rollable.get(strike_name(weapon)) if target in ("attack", "damage") else None
        if isinstance(strike, Strike):
            return strike.attack_stat if target == "attack" else strike.damage_stat
        return self.stats.get(name)

    @cached_property
    def rollable(self) -> Mapping[str, Strike | Stat]:
        """Its attacks, then its checks. Ask for one by name: a caster has many to work out."""
        hero, makers = self.hero, dict[str, Callable[[], Strike | Stat]]()
        for name, wielded in self.wielded.items():
            makers[name] = partial(self._weapon_strike, hero, wielded)
        for name, (path, spell) in self._spells.items():
            makers[name] = partial(self._spell_strike, hero, path, spell)
        for rule in (each for each in hero.rules.values() if each.rolled):
            makers[rule.name] = partial(Stat.of, hero, rule)
        return OnDemand(makers)

    def attack(self, name: str) -> Strike:
        return cast(Strike, self.rollable[name])

    def strikes_with(self, wanted: Callable[[Wielded], object]) -> tuple[Strike, ...]:
        """Those of `strikes` whose weapon is wanted, without working the others out."""
        return self._attacks(name for name, each in self._weapons.items() if wanted(each))

    @property
    def labels(self) -> dict[str, str]:
        """Of all that is rollable, by name."""
        weapons = {name: each.name for name, each in self.wielded.items()}
        spells = {name: spell.title for name, (_, spell) in self._spells.items()}
        return weapons | spells | {e.name: e.label for e in self.hero.rules.values() if e.rolled}

    @property
    def wielded(self) -> dict[str, Wielded]:
        """By its attack's name, each way to use a weapon or bare hands. None is worked out."""
        return self._weapons | self._hands

    @cached_property
    def at_hand(self) -> list[Strike]:
        """Its weapons, its powers, endless cantrips, and spells that strike while they last."""
        endless = not any(stat.room.level == 0 for stat in self.group("slots"))
        powers = (
            name
            for name, (_, each) in self._spells.items()
            if each.active or (endless and each.casting.spell_level == 0 and not each.payer)
        )
        return [*self.strikes, *self._attacks(powers), *self.unarmed]

    def _attacks(self, names: Iterable[str]) -> tuple[Strike, ...]:
        return tuple(map(self.attack, names))

    @cached_property
    def _weapons(self) -> dict[str, Wielded]:
        return {strike_name(each.key): each for each in wielded_weapons(self.hero)}

    @cached_property
    def _hands(self) -> dict[str, Wielded]:
        hands = bare_hands(self.hero)
        return {strike_name(hands.key): hands} if hands else {}

    @cached_property
    def _spells(self) -> dict[str, tuple[Path, Feature]]:
        """With the powers: all that attack or deal damage.

        A scroll is used up before its spell is rolled, so the spell of the last one stays here.
        """
        used_up = [
            (("items", place, "features", at), spell)
            for place, item in enumerate(self.character.items)
            for at, spell in enumerate(() if item.quantity else item.features)
            if spell.is_spell and spell.payer == ITEM
        ]
        return {
            strike_name(spell_key(path)): (path, each)
            for path, each in (*self.hero.effects.features, *used_up)
            if each.impact.damage or each.impact.attack
        }

    def situations(self, *tallies: Tally) -> list[str]:
        """What the player can tick to change these numbers, directly or through another stat."""
        direct = {each.situation for tally in tallies for each in tally.lines()}
        inputs = self.group("ability", "other", "inner")
        feeders = {s.name for s in inputs if s.rule and s.rule.feeds and not s.rule.rolled}
        return [
            name
            for name, effects in self.hero.effects.situations.items()
            if key(name) in direct or any(each.target in feeders for each in effects)
        ]

    def strike(self, name: str) -> Strike:
        """The attack that a player means by a weapon's name or id."""
        wanted, others = key(name), chain(self.unarmed, map(self.attack, self._spells))
        found = [each for each in self.strikes if key(each.label) == wanted]
        found = found or [s for s in self.strikes if _squeezed(s.label) == _squeezed(name)]
        found = found or [s for s in self.strikes if key(s.wielded.weapon.id) == wanted != ""][:1]
        found = found or [s for s in others if _squeezed(s.label) == _squeezed(name)]
        if len({(s.attack_stat.text, s.damage_roll, s.details) for s in found}) > 1:
            raise RulesError(f"{len(found)} different weapons are named {quoted(name)}: rename one")
        if found:
            return found[0]
        if any(
            item.kind == "weapon" and wanted in item.references for item in self.character.items
        ):
            raise RulesError(f"{quoted(name)} is not equipped, or what grants it is switched off")
        raise unknown("weapon", name, [each.label for each in self.strikes])
