"""Skills, where a file states their ranks."""

from gambeson_rules.importers.building.draft import Draft
from gambeson_rules.importers.building.skill_names import skill_stat
from gambeson_rules.importers.building.skills import add_gaps
from gambeson_rules.importers.stated_d20 import StatedD20
from gambeson_rules.text import plural


def add_ranks(draft: Draft, stated: StatedD20) -> None:
    ranks = {}
    for name, count in stated.skill_ranks.items():
        if count > 0 and (stat := skill_stat(draft.game, name)):
            ranks[stat] = count
        elif count > 0:
            draft.unread.append(f"Skill: {name}, {plural(count, 'rank')}")
    draft.set_fields({"ranks": ranks})


def add_other_modifiers(draft: Draft) -> None:
    hero = draft.hero()
    printed = {skill_stat(draft.game, name): total for name, total in draft.record.skills.items()}
    add_gaps(draft, {s: n - hero.value(s) for s, n in printed.items() if s and s in hero.rules})
