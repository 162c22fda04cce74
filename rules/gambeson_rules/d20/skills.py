"""Skills: ranks, an ability and the armor check penalty, plus what one game adds."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache, partial

from gambeson_rules.engine.class_skills import names_of, spellings
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.rulebook import Rulebook
from gambeson_rules.engine.stat_rules import SIGNED, Family, StatRule
from gambeson_rules.engine.tally import Line, Tally, line, remark
from gambeson_rules.text import key, quoted, spaced
from gambeson_rules.upkeep import resources

Extras = Callable[[Hero, str], list[Line]]
"""A game's own lines for a skill, which is given by its stat's name."""

KNOWLEDGE = (
    "arcana",
    "dungeoneering",
    "engineering",
    "geography",
    "history",
    "local",
    "nature",
    "nobility",
    "planes",
    "religion",
)
_KNOWLEDGE_STATS = {f"skill.knowledge_{field}" for field in KNOWLEDGE}
_SPECIALTIES = {"craft": "int", "perform": "cha", "profession": "wis"}
CLASS_SKILLS = resources.family("class_skill", "{} as a class skill", "inner", "stealth")


def skill_key(label: str) -> str:
    return key(label.replace("(", "").replace(")", ""))


def _kind_of(skill: str) -> list[str]:
    """The group that an effect on every Craft or every Knowledge aims at."""
    if skill in _KNOWLEDGE_STATS:
        return ["knowledges"]
    family = skill.partition(".")[0]
    return [f"{family}s"] if family in _SPECIALTIES else []


def _listed_as(skill: str) -> str:
    """The book's table of skills has one row for every Knowledge, and one for every Craft."""
    family, _, member = skill.partition(".")
    if family in _SPECIALTIES:
        return family
    return "knowledge" if skill in _KNOWLEDGE_STATS else member


class Skills:
    def __init__(
        self, by_ability: Mapping[str, str], hindered: str, trained_only: str, extras: Extras
    ) -> None:
        """Each text is a list of skills' labels, with commas between."""
        self._hindered = {f"skill.{skill_key(label)}" for label in hindered.split(", ")}
        self._trained_only = {skill_key(label) for label in trained_only.split(", ")}
        self._extras = extras
        abilities = {label: a for a, labels in by_ability.items() for label in labels.split(", ")}
        abilities |= {f"Knowledge ({field})": "int" for field in KNOWLEDGE}
        self.stats = tuple(
            self._rule(f"skill.{skill_key(label)}", label, abilities[label])
            for label in sorted(abilities)
        )
        self.families = {name: Family(partial(self._specialty, name)) for name in _SPECIALTIES}

    def _specialty(self, family: str, name: str) -> StatRule:
        label = f"{family.capitalize()} ({spaced(name)})"
        return self._rule(f"{family}.{name}", label, _SPECIALTIES[family])

    def _rule(self, name: str, label: str, ability: str) -> StatRule:
        needs_ranks = _listed_as(name) in self._trained_only
        rule = partial(self._total, key(name), ability, needs_ranks)
        return StatRule(
            name,
            label,
            rule,
            "skill",
            SIGNED,
            rolled=True,
            ability=ability,
            needs_training=needs_ranks,
        )

    def _total(self, name: str, ability: str, needs_ranks: bool, hero: Hero) -> Tally:
        lines = [hero.modifier(ability)]
        if ranks := hero.character.ranks.get(name, 0):
            lines.insert(0, line("Ranks", ranks))
        elif needs_ranks:
            lines.append(remark("No ranks", "it cannot usually be tried untrained"))
        if name in self._hindered and (penalty := hero.value("check_penalty")):
            lines.append(line("Armor check penalty", penalty))
        groups = ["skills", f"{ability}_checks", *_kind_of(name)]
        return hero.total(name, *lines, *self._extras(hero, name), also=groups)


@cache
def _skill_names(book: Rulebook) -> set[str]:
    stats = (rule.name for rule in book.stats if rule.group == "skill")
    return {*_SPECIALTIES, *(name for stat in stats for name in names_of(stat))}


def unknown_class_skills(hero: Hero) -> Iterator[str]:
    known = _skill_names(hero.book)
    for levels in hero.character.classes:
        for typed in levels.skills:
            if known.isdisjoint(name.partition(".")[0] for name in spellings(typed)):
                yield f"{levels.title}: there is no skill called {quoted(spaced(typed))}."
