"""From the books' names for skills to the sheet's stats."""

import re
from functools import lru_cache

from gambeson_rules.d20.skills import skill_key
from gambeson_rules.game import Game
from gambeson_rules.text import key

_KNOWLEDGE = {
    "the planes": "planes",
    "architecture": "engineering",
    "royalty": "nobility",
}


@lru_cache(maxsize=2048)
def skill_stat(game: Game, printed: str) -> str | None:
    """The stat for a name such as "knowledge (the planes)", if the game has one."""
    name, _, field = (part.strip(" )") for part in printed.partition("("))
    if name in game.families:
        member = re.sub(r"[^a-z]+", " ", field).strip() or "any"
        return f"{name}.{key(member)}"
    stat = f"skill.{skill_key(f'{name} {_KNOWLEDGE.get(field, field)}')}"
    return stat if stat in game.rules else None
