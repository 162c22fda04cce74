"""Random values, texts and expressions, which every fuzzer draws on."""

NUMBERS = (0, 0, 1, 1, 2, 3, 5, 9, 20, 21, 100, 999, 1_000, -1, -7, 10**6, 10**12, -(10**12))
ODD_TEXTS = (
    "",
    " ",
    "$",
    "{}",
    "{0.x}",
    "%s",
    ".",
    "a.",
    "²",
    "٣",
    "ǰ",
    "\0",
    "\ud800",
    "a\nb",
    "\\",
)
JUNK = (None, True, False, 1.5, 1e300, float("nan"), [], {}, [[]], [{}], [None], {"": ""})
NAMES = (
    "level",
    "caster_level",
    "class_level",
    "slot_level",
    "str",
    "ac",
    "bab",
    "choice",
    "max_hp",
)
_SAMPLED = 4


def some(chance, things, most=_SAMPLED):
    return chance.sample(things := list(things), min(most, len(things)))


def jumble(chance, words, space=""):
    pools = chance.choices((words, NUMBERS, ODD_TEXTS), (14, 5, 1), k=chance.randint(1, 7))
    return space.join(str(chance.choice(pool)) for pool in pools)


def well_formed(chance, names=(), depth=2):
    """Well formed, so that it gets past the parser."""
    if not depth or chance.random() < 0.3:
        steps = ("", "", "", "kh1", "dl2", "!", "ro<3", "rr1", "mi3", "ma0", "kl0", "[fire]")
        dice = f"{chance.choice((0, 1, 2, 7))}d{chance.choice((1, 2, 6, 20))}"
        dice += "".join(chance.choices(steps, k=2))
        return str(chance.choice((dice, chance.choice(NUMBERS), *some(chance, names, 2))))
    shapes = ("{}+{}", "{}-{}", "{}*{}", "{}/{}", "-({})", "({})d6", "min({},{})", "ceil({}/{})")
    shape = chance.choice((*shapes, "max({})", "if({},{},{})", "{}>={}"))
    return shape.format(*(well_formed(chance, names, depth - 1) for _ in range(3)))


def places_in(value):
    """Each (holder, step, the name of the list that the holder is in)."""
    pending = [(value, "")]
    while pending:
        holder, noun = pending.pop()
        for step in holder if isinstance(holder, dict) else range(len(holder)):
            yield holder, step, noun
            if isinstance(holder[step], dict | list):
                pending.append((holder[step], step if isinstance(step, str) else noun))
