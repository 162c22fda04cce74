"""A character as its game's rules see it: each stat is worked out once, when first asked for."""

from collections.abc import Callable, Sequence
from functools import cache, cached_property
from typing import Any, TypeVar

from gambeson_rules.character.character import Character
from gambeson_rules.character.classes import ClassLevels
from gambeson_rules.character.editing import value_at
from gambeson_rules.character.effects import Effect
from gambeson_rules.character.feature_parts import Terms
from gambeson_rules.character.features import Feature
from gambeson_rules.character.items import Armor
from gambeson_rules.dice.expression import Expression, in_range
from gambeson_rules.dice.formula import bind, survey
from gambeson_rules.dice.parser import MAX_DEPTH, parse
from gambeson_rules.engine.class_skills import SkillList, skill_lists
from gambeson_rules.engine.effect_index import (
    WHOLE_HERO,
    EffectIndex,
    Granted,
    Scope,
    names_read_by,
)
from gambeson_rules.engine.effect_lines import (
    line_of,
    lines_of,
    settled_groups,
    without_needless_ticks,
)
from gambeson_rules.engine.hero_facts import facts_of
from gambeson_rules.engine.moment import AT_REST, Moment
from gambeson_rules.engine.names import (
    OWN_NAMES,
    OWN_STATS,
)
from gambeson_rules.engine.open_names import open_name
from gambeson_rules.engine.own_names import own_name
from gambeson_rules.engine.rulebook import Rulebook
from gambeson_rules.engine.scores import lasting_modifier
from gambeson_rules.engine.stacking import beaten, best, bundled, stacked
from gambeson_rules.engine.stat_rules import StatRule
from gambeson_rules.engine.tally import Line, Part, Tally, line
from gambeson_rules.errors import Path, RulesError
from gambeson_rules.text import key, unknown

T = TypeVar("T")


class Hero:
    def __init__(
        self,
        character: Character,
        book: Rulebook,
        moment: Moment = AT_REST,
        effects: EffectIndex | None = None,
    ) -> None:
        self.character = character
        self.book = book
        self.classes = tuple(each.altered for each in _with_extra_dice(character))
        self.level = book.level_of(self.classes)
        self.moment = moment
        self.effects = effects or EffectIndex(character, book, moment.is_out_cold)
        self.rules = book.rules | self._family_rules()
        """By key: the game's stats, and those that the player's effects have named."""
        self.worn: dict[str, list[tuple[Path, Armor]]] = {"armor": [], "shield": []}
        for index, item in enumerate(character.items):
            if isinstance(item, Armor) and self.effects.is_on(item):
                self.worn[item.kind].append((("items", index), item))
        self.all_worn = [item for pieces in self.worn.values() for _, item in pieces]
        self._facts = facts_of(character, book, self.effects, self.all_worn) | {"level": self.level}
        self._stats: dict[str, Tally] = {}
        self._bonuses: dict[str, list[Line]] = {}
        self._lines: dict[object, Line] = {}
        self._formulas: dict[str, Expression] = {}
        self._working_on: list[str] = []
        self._remembered: dict[Any, Any] = {}

    def stat(self, name: str) -> Tally:
        """The game's rule for this stat, then any limit on it, then the player's override."""
        if name not in self._stats:
            self._start(name)
            try:
                tally = self.limited(name, self.rules[name].rule(self))
            finally:
                self._working_on.pop()
            self._stats[name] = tally.overridden(self.character.overrides.get(name))
            in_range(self._stats[name].value)
        return self._stats[name]

    def value(self, name: str) -> int:
        return self.stat(name).value

    def left(self, name: str) -> int:
        """How much of something that runs out is still there."""
        return max(0, self.value(name) - self.spent(name))

    def spent(self, name: str) -> int:
        home = self.effects.pools.homes.get(name)
        return self.character.spent.get(name, 0) + (home.spent if home else 0)

    def by_hand(self, name: str) -> list[Line]:
        """What the player's override adds to a stat, for another that is told from it."""
        if name not in self.character.overrides:
            return []
        *_, change = self.stat(name).lines()
        return [change._replace(source=f"{self.rules[name].label} is set by hand")]

    def modifier(self, ability: str, type: str = "untyped", reading: str = "") -> Line:
        return line(ability.capitalize(), self.named(ability), type, reading)

    def option(self, name: str) -> Any:
        return self.book.names.settings["options", name].read(self.character.options.get(name))

    @cached_property
    def is_metric(self) -> bool:
        return ("options", "metric") in self.book.names.settings and bool(self.option("metric"))

    def choice(self, name: str) -> Any:
        return self.book.names.settings["choices", name].read(self.character.choices.get(name))

    def once(self, work: Callable[["Hero"], T]) -> T:
        """`work(self)`, remembered, for a rule that several numbers draw on."""
        if work not in self._remembered:
            self._remembered[work] = work(self)
        result: T = self._remembered[work]
        return result

    def at(self, moment: Moment) -> "Hero":
        """The same hero during a roll, in which it has the same effects and is no more awake."""
        moment = moment._replace(is_out_cold=self.moment.is_out_cold)
        return Hero(self.character, self.book, moment, self.effects)

    def with_slot(self, level: int) -> "Hero":
        """The same hero, for effects that depend on the slot that is being spent."""
        if (memo := ("slot", level)) not in self._remembered:
            self._remembered[memo] = self.at(self.moment._replace(slot_level=level))
        hero: Hero = self._remembered[memo]
        return hero

    def total(self, target: str, *own: Part, also: Sequence[str] = ()) -> Tally:
        """The usual stat: its own lines, and bonuses to it and to the groups it is `also` in."""
        return self.stack(*self.base(target, *own), *self.bonuses(target, *also))

    def stack(self, *parts: Part) -> Tally:
        exclusive = self.book.bonuses.exclusive
        return Tally(*(stacked(parts, exclusive) if exclusive and len(parts) > 1 else parts))

    def bonuses(self, *targets: str) -> list[Line]:
        """Every effect that adds to these targets, not yet stacked."""
        lines: list[Line] = []
        for target in targets:
            if granted := self.effects.general(target, "add"):
                if target not in self._bonuses:
                    self._bonuses[target] = lines_of(self, granted, WHOLE_HERO)
                lines += self._bonuses[target]
        return without_needless_ticks(lines) if lines and len(targets) > 1 else lines

    def local_bonuses(self, target: str, scope: Scope) -> list[Line]:
        return lines_of(self, self.effects.local(target, "add", scope), scope)

    def shared_bonuses(self, target: str, scope: Scope = WHOLE_HERO) -> list[Part]:
        """The bonuses that every weapon like this one gets, stacked once for them all."""
        memo = (target, scope.facts_among(self.effects.names_read_for(target)))
        if memo not in self._remembered:
            lines = [self._shared_line(each, scope) for each in self.effects.general(target, "add")]
            lines = settled_groups(lines) if target in self.effects.grouped else lines
            self._remembered[memo] = bundled(lines, self.book.bonuses.exclusive)
        parts: list[Part] = self._remembered[memo]
        return parts

    def with_bonuses(self, target: str, scope: Scope, *own: Part) -> Tally:
        """`own` and every effect on a weapon's target, stacked.

        Only shared bonuses of a type that this weapon also has are stacked again.
        """
        local = self.local_bonuses(target, scope)
        if target in self.effects.grouped and any(each.group for each in local):
            shared_lines = (
                self._shared_line(e, scope) for e in self.effects.general(target, "add")
            )
            return self.stack(*own, *settled_groups([*local, *shared_lines]))
        parts = (*own, *local)
        memo = (target, scope.facts, types := frozenset([part.type for part in parts]))
        if memo not in self._remembered:
            shared = self.shared_bonuses(target, scope)
            rivals = [part for part in shared if part.type in types - {"untyped"}]
            self._remembered[memo] = (
                *rivals,
                Tally(*(part for part in shared if part not in rivals)),
            )
        return self.stack(*parts, *self._remembered[memo])

    def amount(self, target: str, scope: Scope = WHOLE_HERO) -> int:
        """What the effects on a target that is no stat come to: a flag, or a small count."""
        if target not in self.effects.spellings:
            return 0
        return self.once_if_alike(Hero._amount, target, scope)

    def once_if_alike(
        self, work: Callable[["Hero", str, Scope], T], target: str, scope: Scope
    ) -> T:
        """`work`, which reads only the bonuses to `target`, once for all scopes that share them."""
        if self.effects.local(target, "add", scope):
            return work(self, target, scope)
        if (memo := (work, target, scope.facts)) not in self._remembered:
            self._remembered[memo] = work(self, target, scope)
        result: T = self._remembered[memo]
        return result

    def _amount(self, target: str, scope: Scope) -> int:
        total = self.with_bonuses(target, scope)
        return (total.within_ceilings() if target in self.effects.ceilinged else total).value

    def offers(self, target: str, mode: str, scope: Scope = WHOLE_HERO) -> list[Line]:
        """The values that effects of one mode put forward; those not in force have a reason."""
        if target not in self.effects.spellings:
            return []
        general = [self._shared_line(each, scope) for each in self.effects.general(target, mode)]
        return general + [line_of(self, e, scope) for e in self.effects.local(target, mode, scope)]

    def base(
        self,
        target: str,
        *own: Part,
        scope: Scope = WHOLE_HERO,
        adjust: Callable[[Line], Line] = lambda offer: offer,
    ) -> Sequence[Part]:
        """A number's own lines, unless an effect sets another base or offers a better one."""
        if target not in self.effects.reshaped:
            return own
        settings = list(map(adjust, self.offers(target, "set", scope)))
        rivals = list(map(adjust, self.offers(target, "rival", scope)))
        if not settings and not rivals:
            return own
        parts: list[Part] = [Tally(*own, source="The usual value"), *settings, *rivals]
        # `live` has the places of those in force. The last setting replaces all that is before it.
        live = [0, *(at for at, each in enumerate([*settings, *rivals], 1) if not each.reason)]
        replaced = [at for at in live if at <= len(settings)]
        for at in replaced[:-1]:
            parts[at] = parts[at].denied(f"{parts[replaced[-1]].source} replaces it")
        live = live[len(replaced) - 1 :]
        lower = target in self.rules and self.rules[target].lower_is_better
        winner = live[best([parts[at].reversed() if lower else parts[at] for at in live])]
        for at in live:
            if at != winner:
                parts[at] = beaten(parts[at], parts[winner], "only one applies")
        return [Tally(*parts)]

    def limited(self, target: str, tally: Tally, scope: Scope = WHOLE_HERO) -> Tally:
        tally = tally.within_ceilings() if target in self.effects.ceilinged else tally
        if target not in self.effects.reshaped:
            return tally
        tally = self._capped(target, tally, scope)
        for floor in self.offers(target, "floor", scope):
            if not floor.reason and floor.counted > tally.counted:
                gap = int(floor.counted) - tally.value
                tally = Tally(*tally.parts, line(f"{floor.source}: at least {floor.counted}", gap))
            elif floor.situation and floor.offered > tally.counted:  # its line offers the tick
                tally = Tally(*tally.parts, floor._replace(offered=floor.offered - tally.value))
        return tally

    def _capped(self, target: str, tally: Tally, scope: Scope) -> Tally:
        caps = [cap for cap in self.offers(target, "cap", scope) if not cap.reason]
        if not caps:
            return tally
        sign = -1 if target in self.rules and self.rules[target].lower_is_better else 1
        cap = min(caps, key=lambda each: sign * each.counted)
        reason = f"limited to {cap.counted} by {cap.source}"
        if sign > 0:
            return tally.capped(int(cap.counted), lambda _: reason)
        return tally.reversed().capped(-int(cap.counted), lambda _: reason).reversed()

    def named(self, name: str) -> int:
        """The value of a name in a formula."""
        if name in self._facts:
            return int(self._facts[name])
        if name in self.book.names.lasting:
            return lasting_modifier(self, self.book.names.lasting[name])
        if name == "conscious":
            return int(self._is_conscious)
        if "." in name and (value := open_name(self, name)) is not None:
            return int(value)
        if name.startswith(OWN_STATS) and name in self.rules:
            return self.value(name)
        if name not in self.book.names.formula_stats:
            raise unknown("name", name, sorted(self.book.names.in_formulas))
        return self.value(self.book.names.formula_stats[name])

    @cached_property
    def _is_conscious(self) -> bool:
        now = self.character.hit_points
        may_be_out = now.damage or now.nonlethal or "unconscious" in self.effects.spellings
        if self.moment.presumes_conscious or not may_be_out:
            return True
        return self.book.is_conscious(self.character)

    def level_in(self, name: str) -> int:
        """The levels in the class with this key, even if renamed, and those that count as its."""
        own = (c.level for c in self.classes if name in (key(c.name), key(c.published_name)))
        return sum(own) + self.amount(f"levels_as.{name}")

    def worked_out(
        self,
        formula: int | str,
        path: Path = (),
        scope: Scope = WHOLE_HERO,
        granted: Granted | None = None,
    ) -> int | Expression:
        """A formula with its names filled in. An error in it is placed at `path`."""
        if isinstance(formula, int) or not formula:
            return formula or 0

        def lookup(name: str) -> int:
            if scope.facts is not None and name in self.book.names.weapon_facts:
                return name in scope.facts
            if granted and name in OWN_NAMES:
                return own_name(self, name, granted)
            if terms:
                return self.named(terms.reading(name)) - terms.shortfall(name)
            return self.named(name)

        terms = self._swaps.get(path[:4]) if self._swaps else None
        if formula in self._formulas and not terms:
            return self._formulas[formula]
        try:
            bound = bind(parse(formula), lookup)
        except RulesError as error:
            raise (error if error.path else error.inside(*path)) from None
        if not terms and survey(formula)[0] <= self.book.names.in_formulas:  # the same anywhere
            self._formulas[formula] = bound
        return bound

    @cached_property
    def _swaps(self) -> dict[Path, Terms]:
        """By path, the picks that use another ability than their own, or a lower one."""
        return {
            ("classes", place, "subclasses", at): each.terms
            for place, levels in enumerate(self.classes)
            for at, each in enumerate(levels.subclasses)
            if each.terms.ability or each.terms.scores_behind
        }

    def own_formula(self, feature: Feature, path: Path, *field: str) -> int | Expression:
        """One of a feature's own formulas, such as its duration."""
        granted = Granted(_effect_on(field), feature, path)
        return self.worked_out(value_at(feature, field), (*path, *field), granted=granted)

    def own_number(self, feature: Feature, path: Path, *field: str) -> int:
        return int(line("", self.own_formula(feature, path, *field)).counted)

    @cached_property
    def _skill_lists(self) -> list[SkillList]:
        return [each for levels in self.classes if levels.level for each in skill_lists(levels)]

    @property
    def has_class_skills(self) -> bool:
        return any(each.listed for each in self._skill_lists)

    def casting_ability(self, cast_as: str = "") -> str:
        """Gives the class's ability. A creature with no class casts with its best mental one."""
        return self.character.casting_ability(cast_as) or max(("int", "wis", "cha"), key=self.named)

    def is_class_skill(self, stat: str) -> bool:
        """A class's list or an effect makes it one, and may name one Craft or all of them."""
        skill = key(stat).removeprefix("skill.")
        names = (skill.partition(".")[0], skill, key(stat))
        given = (self.amount(f"class_skill.{name}") > 0 for name in names)
        return any(each.has(stat) for each in self._skill_lists) or any(given)

    def _shared_line(self, granted: Granted, scope: Scope) -> Line:
        """Most effects are the same for every weapon, and are worked out once."""
        memo = (id(granted), scope.facts_among(names_read_by(granted.effect)))
        if memo not in self._lines:
            self._lines[memo] = line_of(self, granted, scope)
        return self._lines[memo]

    def _start(self, name: str) -> None:
        if name in self._working_on:
            cycle = [*self._working_on[self._working_on.index(name) :], name]
            labels = " → ".join(self.rules[each].label for each in cycle)
            raise RulesError(f"a formula depends on itself: {labels}")
        if len(self._working_on) > MAX_DEPTH:
            raise RulesError(f"formulas depend on each other more than {MAX_DEPTH} deep")
        self._working_on.append(name)

    def _family_rules(self) -> dict[str, StatRule]:
        rules = {}
        if self.book.families:
            own = (*self.character.ranks, *self.book.members(self.character))
            for target, spelling in ({key(n): n for n in own} | self.effects.spellings).items():
                family, _, member = spelling.partition(".")
                if member and family in self.book.families:
                    rule = self.book.families[family].rule(member)
                    rules[target] = rule._replace(family=family, member=member)
        return rules


@cache
def _effect_on(field: tuple[str, ...]) -> Effect:
    """Stands for a feature's own field, where a formula needs to know what it is for."""
    return Effect.model_construct(target=".".join(field), value=0)


def _with_extra_dice(character: Character) -> tuple[ClassLevels, ...]:
    """A companion's bond adds Hit Dice to its first class."""
    if not (character.bond and character.bond.extra_dice and character.classes):
        return character.classes
    first, *others = character.classes
    level = max(1, first.level + character.bond.extra_dice)
    return (first.model_copy(update={"level": level}), *others)
