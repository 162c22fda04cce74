"""From the books' names for things to the sheet's."""

import re
from functools import lru_cache

_PLURALS = {"hooves": "hoof", "knives": "knife", "staves": "staff", "teeth": "teeth"}


@lru_cache(maxsize=4096)
def singular(name: str) -> str:
    head, space, last = name.rpartition(" ")
    if last in _PLURALS:
        return head + space + _PLURALS[last]
    return re.sub(r"(?:(?<=ch)|(?<=sh)|(?<=ss))es$|(?<![su])s$", "", name)
