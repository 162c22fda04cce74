"""Rules text, with its links and templates in words."""

import re

from gambeson_rules.character.values import ABILITIES
from gambeson_rules.importers.files.json_files import Node
from gambeson_rules.importers.files.rules_text import plain

_TEMPLATE = re.compile(r"\{\{([^{}]{0,200})\}\}")
_LINK = re.compile(r"\[(\w{2,20})\](?:[^\[\];]{0,100};)?([^\[\]]{0,100})\[/\1\]")
_IN_WORDS = {
    r"#\w+": "",
    r"[-+*/]": r" \g<0> ",
    r"\bproficiency\b": "your proficiency bonus",
    r"savedc:": "8 + your proficiency bonus + modifier:",
    r"spellattack:": "your proficiency bonus + modifier:",
    r"[@,]round(up|down)": r" (rounded \1)",
    r"[@,]min:(\d+)": r" (at least \1)",
    r"[@,]max:(\d+)": r" (at most \1)",
    r"classlevel": "your class level",
    r"characterlevel": "your level",
    r"maxhp": "your hit point maximum",
    r"limiteduse": "its number of uses",
    r"\*": "×",
}


def text_of(definition: Node, scale: str = "") -> str:
    """The full text if there is one, and else the short one. `scale` is for this level."""
    written = definition["description"].text or definition["snippet"].text
    text = _LINK.sub(r"\2", plain(written))
    return _TEMPLATE.sub(lambda found: _in_words(found[1], scale), text)


def _in_words(template: str, scale: str) -> str:
    words = template.lower()
    for pattern, said in _IN_WORDS.items():
        words = re.sub(pattern, said, words)
    words = re.sub(r"(modifier|abilityscore):([a-z,]+)", _ability_in_words, words)
    return " ".join(words.replace("scalevalue", scale or "its amount").split())


def _ability_in_words(found: re.Match[str]) -> str:
    names = " or ".join(ABILITIES.get(each, each) for each in found[2].split(","))
    return f"your {names} {'modifier' if found[1] == 'modifier' else 'score'}"
