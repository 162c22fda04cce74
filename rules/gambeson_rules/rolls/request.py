"""What the player says about one roll."""

from collections.abc import Iterable

from gambeson_rules.character.foe import NO_FOE, Foe
from gambeson_rules.character.model import Model
from gambeson_rules.character.setups import Manner
from gambeson_rules.character.values import Formula, MaybeCount, MaybeWhole
from gambeson_rules.text import key


class RollRequest(Manner):
    against: MaybeWhole = None
    """The defence or DC, where the player knows it."""
    added: frozenset[str] = frozenset()
    """The situations that were added to a hit after it landed, and so cannot have run out."""
    foe: Foe = NO_FOE
    """Whose name and protections count."""
    passes_no_reduction: bool = False
    """The player has ruled that this attack does not pass the target's damage reduction."""
    used_up: frozenset[str] = frozenset()
    """The keys of the entries whose bonus to a first hit an earlier roll has had."""
    expression: Formula = ""
    faces: str = ""
    """The faces of real dice, as typed."""

    def following(self, before: "RollRequest", now: "RollRequest") -> "RollRequest":
        """This, with whatever has changed between those two, as when the target has moved."""
        news = {name: each for name, each in now if each != getattr(before, name)}
        return self.model_copy(update=news)

    def ticking(self, situations: Iterable[str]) -> "RollRequest":
        ticked = {**self.situations, **dict.fromkeys(situations, True)}
        return self.model_copy(update={"situations": ticked})

    def unticking(self, situations: Iterable[str]) -> "RollRequest":
        dropped = set(map(key, situations))
        ticked = {name: on for name, on in self.situations.items() if key(name) not in dropped}
        return self.model_copy(update={"situations": ticked})

    def at_dc(self, usual: int) -> "RollRequest":
        """This, against `usual` unless the player has said otherwise."""
        return self if self.against is not None else self.model_copy(update={"against": usual})


class Incoming(Model):
    """An enemy's attack, as the referee calls it out."""

    total: MaybeWhole = None
    natural: MaybeCount = None

    @property
    def title(self) -> str:
        known = [] if self.total is None else [str(self.total)]
        if self.natural:
            known.append(f"a natural {self.natural}")
        return f"Attacked with {', '.join(known)}"
