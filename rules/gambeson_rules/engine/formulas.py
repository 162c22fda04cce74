"""What a form shows beside a formula: the names that it may use, and what it comes to."""

from gambeson_rules.character.editing import value_at
from gambeson_rules.character.effects import Effect
from gambeson_rules.character.entry import Entry
from gambeson_rules.character.model import Part
from gambeson_rules.dice.formula import survey
from gambeson_rules.engine.effect_index import AN_ITEM, Granted
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.names import CLASS_LEVEL, IS_ON, OWN_NAMES, OWN_STATS
from gambeson_rules.errors import Path, RulesError
from gambeson_rules.text import key

_FUNCTIONS = ("min(", "max(", "if(", "floor(", "ceil(")


def names_for(hero: Hero) -> list[str]:
    own = [name for name in hero.rules if name.startswith(OWN_STATS)]
    own += [CLASS_LEVEL + key(each.name) for each in hero.classes if each.name.isidentifier()]
    switched = (key(each.name) for _, each in hero.effects.features if each.is_switched)
    own += [IS_ON + name for name in switched if name.isidentifier()]
    names = {
        *hero.book.names.in_formulas,
        *hero.book.names.weapon_facts,
        *OWN_NAMES,
        *own,
        *_FUNCTIONS,
    }
    return sorted(names, key=lambda name: (len(name), name))


def value_now(hero: Hero, path: Path) -> str:
    """The text is empty if the formula names nothing, or differs from weapon to weapon."""
    formula, owner = (value_at(hero.character, at) for at in (path, path[:-1]))
    names = survey(formula)[0] if formula and isinstance(formula, str) else frozenset()
    if not names or names & hero.book.names.weapon_facts:
        return ""
    effect = owner if isinstance(owner, Effect) else Effect(target="", value=0)
    depth = 3 if owner is effect else 2 if isinstance(owner, Part) else 1
    entry = value_at(hero.character, path[:-depth])
    granted = Granted(effect, entry, path[:-1]) if isinstance(entry, Entry) else None
    try:
        value = str(hero.worked_out(formula, path, AN_ITEM, granted))
    except RulesError as error:
        return error.cause
    return ("no" if value == "0" else "yes") if path[-1] == "when" else value
