"""From the books' names for things to the sheet's."""

import re

_PLURALS = {"hooves": "hoof", "knives": "knife", "staves": "staff"}


def singular(name: str) -> str:
    if not name.endswith("s"):
        return name
    head, space, last = name.rpartition(" ")
    if last in _PLURALS:
        return head + space + _PLURALS[last]
    return re.sub(r"(?:(?<=ch)|(?<=sh)|(?<=ss))es$|(?<![su])s$", "", name)
