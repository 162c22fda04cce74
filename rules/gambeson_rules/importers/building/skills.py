"""Skill ranks, found so that the rules give each printed bonus."""

from gambeson_rules.engine.hero import Hero
from gambeson_rules.importers.building.draft import Draft, bookkeeping
from gambeson_rules.importers.building.skill_names import skill_stat

_EXPERTISE = 2
_MOST_ROUNDS = 2


def guess_ranks(draft: Draft, hero: Hero) -> None:
    """`hero` has no ranks yet."""
    printed = draft.skills
    for name, bonus in draft.record.skills.items():
        if stat := skill_stat(draft.game, name):
            printed[stat] = bonus
        else:
            draft.unread.append(f"Skill: {name} {bonus:+d}")
    if printed.keys() - hero.rules.keys():  # a craft exists only once it is named
        hero = draft.hero(ranks=dict.fromkeys(printed, 0))
    gaps = _gaps(hero, printed)
    if draft.record.conventions.by_proficiency:
        most, step = _EXPERTISE, hero.value("proficiency")
    else:
        most, step = draft.game.advancement.most_ranks(hero), 1
    if draft.record.conventions.class_skill_bonus:
        gaps = _less_class_skill_bonus(draft, gaps)
    draft.fields["ranks"] = {stat: max(0, min(most, gap // step)) for stat, gap in gaps.items()}


def settle_ranks(draft: Draft, hero: Hero) -> None:
    """`hero` has the guessed ranks, which can bring more than themselves, such as a synergy."""
    ranks, gaps = draft.fields["ranks"], _gaps(hero, draft.skills)
    for _ in range(_MOST_ROUNDS):
        fewer = {stat: max(0, number + min(0, gaps[stat])) for stat, number in ranks.items()}
        if fewer == ranks:
            break
        ranks, gaps = fewer, _gaps(draft.hero(ranks=fewer), draft.skills)
    draft.fields["ranks"] = {stat: number for stat, number in ranks.items() if number}
    add_gaps(draft, gaps)


def add_gaps(draft: Draft, gaps: dict[str, int]) -> None:
    if effects := [{"target": stat, "value": gap} for stat, gap in gaps.items() if gap]:
        notes = "What ranks do not account for, such as racial bonuses."
        draft.features.append(bookkeeping("Other skill modifiers", *effects, notes=notes))


def _gaps(hero: Hero, printed: dict[str, int]) -> dict[str, int]:
    return {stat: bonus - hero.value(stat) for stat, bonus in printed.items()}


def _less_class_skill_bonus(draft: Draft, gaps: dict[str, int]) -> dict[str, int]:
    """Hit Dice that are not from the catalog take the skills that the creature is good at."""
    bonus = draft.record.conventions.class_skill_bonus
    names = {stat: stat.removeprefix("skill.").partition(".")[0] for stat in gaps}
    good = tuple({names[stat]: 0 for stat, gap in gaps.items() if gap > bonus})
    draft.classes = [each if each.source else each.updated(skills=good) for each in draft.classes]
    skills = {skill for each in draft.classes for skill in each.skills}
    return {stat: gap - bonus * (names[stat] in skills) for stat, gap in gaps.items()}
