"""Lists with commas, whose entries have brackets and marks."""

import re

LONGEST_ENTRY = 120
MOST_ENTRIES = 300
_BRACKETS = re.compile(r"[()\[\]]")
# These are compiled when first used, since the readers of files need none of them.
_BOOKS = "ACG|APG|ARG|B[1-6]|ISG|ISM|ISWG|MA|OA|UC|UCA|UE|UI|UM|UW"
_MARK = rf"(?:[BDMS]|{_BOOKS})"
_MARKS = (
    r"[*†‡•§^]+| ?\[(?:[A-Za-z]{1,5}\d?|\d)(?:, ?[A-Za-z]{1,5})*\]"
    rf"|(?<=[a-z)]) ?{_MARK}(?:,? ?{_MARK}){{0,3}}(?= ?(?:[(,;*]|$))"
)
_DEGREES = "communal|greater|lesser|major|mass|minor"
_ADJECTIVES = (
    f"{_DEGREES}|average|black|bullseye|cold|cold-weather|colored|common|composite|courtier's|dire"
    "|dwarven|empty|explorer's|fine|glass|gnome|gold|golden|good|great|heavy|hemp|hempen|hooded"
    "|iron|large|light|masterwork|medium|mwk|noble's|orc|peasant's|punching|repeating|riding"
    "|scholar's|short|silver|simple|small|spiked|steel|superior|throwing|tower|traveler's|winter"
    "|wooden|bastard|hand|trail|silk|blank"
)
# An index puts the noun first, as in "crossbow, light", and its comma parts no entries.
_INVERTED = (
    rf"(?i)(?P<head>\b(?:(?:oil|potion|scroll|wand)s? of )?)(?P<noun>[a-z][-a-z' /]{{1,50}}), "
    rf"(?P<words>(?:{_ADJECTIVES})(?:,? (?:{_ADJECTIVES})){{0,2}}|(?<=pouch, )belt)"
    r"(?= ?(?:[(,;.]|$|[-+]\d|x\d|with ))"
)
_MAKE = r"(?i)(?:(?:and|or|mwk|masterwork) )*"
_ENDS_IN_ADJECTIVE = rf"(?i), (?:{_ADJECTIVES}|belt)\b"


def masked(text: str) -> str:
    """`text` with underscores for all that is in brackets, so that a search passes over it."""
    pieces, depth, start = [], 0, 0
    for bracket in _BRACKETS.finditer(text):
        if bracket[0] in "([":
            depth += 1
            if depth == 1:
                pieces.append(text[start : bracket.start()] + "(")
                start = bracket.end()
        elif depth:
            depth -= 1
            if depth == 0:
                pieces.append("_" * (bracket.start() - start) + ")")
                start = bracket.end()
    return "".join(pieces) + ("_" * (len(text) - start) if depth else text[start:])


def bracketed(text: str) -> str:
    """What is inside the first brackets."""
    found = re.search(r"\((_*)", masked(text))
    return text[found.start(1) : found.end(1)] if found else ""


def parted(text: str, separators: str = ",;") -> list[str]:
    """The parts between those separators that are outside brackets."""
    spans = (found.span() for found in re.finditer(f"[^{separators}]+", masked(text)))
    return [part for start, end in spans if (part := text[start:end].strip(" ."))]


def unmarked(text: str) -> str:
    """Without the marks of footnotes, books, bonus feats and domain spells."""
    return re.sub(_MARKS, "", text)


def uninverted(text: str) -> str:
    """With "light crossbow" for "crossbow, light"."""

    def upright(found: re.Match[str]) -> str:
        noun = re.sub(_MAKE, "", found["noun"], count=1)
        make = found["noun"].removesuffix(noun)
        return f"{found['head']}{make}{found['words'].replace(',', '')} {noun}"

    return re.sub(_INVERTED, upright, text) if re.search(_ENDS_IN_ADJECTIVE, text) else text


def entries(text: str, unread: list[str] | None = None) -> list[str]:
    """The entries of a list. Prose is no entry, and goes to `unread`."""
    found, left = list[str](), list[str]()
    for part in parted(text):
        if not 1 < len(part) <= LONGEST_ENTRY or part[0] == "(" or len(found) >= MOST_ENTRIES:
            left += [part] if part != "-" else []
        elif part.lower() != "none":
            found.append(part)
    if left and unread is not None:
        unread.append(", ".join(left))
    return found
