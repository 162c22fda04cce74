"""A set-up applied to a sheet: what it is called, what it asks, and its odds. Loads numpy."""

from functools import cached_property

from gambeson_rules.character.editing import Change, applied, value_at
from gambeson_rules.character.entry import Entry
from gambeson_rules.character.features import Feature
from gambeson_rules.character.setups import Setup
from gambeson_rules.dice.effort import spend
from gambeson_rules.engine.fields import Field
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.errors import Path, RulesError
from gambeson_rules.game import Game
from gambeson_rules.game.contests import awaits_a_save
from gambeson_rules.game.planning import roll_plan, roll_questions
from gambeson_rules.game.targeting import request_for
from gambeson_rules.odds.chances import Chances, PlanOdds, chance_of_at_least
from gambeson_rules.odds.chart import are_level
from gambeson_rules.odds.setups import attack_names, attacks_of, stowed_weapons, switches_of
from gambeson_rules.rolls.plan import Plan
from gambeson_rules.rolls.request import RollRequest

_FARTHEST = 1_024
"""No game's defences reach this far either side of 0."""


class Routine:
    """Remembers what it has worked out, so it serves one sheet and one set-up."""

    def __init__(self, game: Game, sheet: Sheet, setup: Setup) -> None:
        self.base, self.setup, self.switches = sheet, setup, switches_of(sheet)
        self.problem = ""
        """Why it has no odds, once that is known."""
        self.game = game
        self._stowed = stowed_weapons(sheet, self.switches)
        shapes = {name for name, each in self.switches.items() if each.is_shape}
        self._shapes = {name for name in shapes if setup.switches.get(name)}
        self._odds: dict[int, list[PlanOdds]] = {}
        self._at_least: dict[tuple[int, int], float] = {}
        try:
            self._read(self._switched_sheet())
        except RulesError as error:
            self.problem = error.cause
            self._read(sheet)
        if self.strike is None or (setup.also and setup.also not in self._attacks):
            wanted = "choose an attack that this set-up has equipped"
            self.problem = self.problem or (wanted if self._on_offer else "add a weapon first")

    def _switched_sheet(self) -> Sheet:
        """Of its attacks, only those that the set-up uses are worked out."""
        if not (edits := self._edits()):
            return self.base
        sheet = self.game.switched_to(self.base, applied(self.base.character, Change("", edits)))
        _ = sheet.stats, attacks_of(sheet).get(self.setup.also)  # so that a fault shows now
        return sheet

    def _read(self, sheet: Sheet) -> None:
        self._sheet, self._attacks = sheet, attacks_of(sheet)
        self.strike = strike = self._attacks.get(self.setup.attack)
        self._roll_fields = roll_questions(self.game, sheet, strike) if strike else ()

    def serves(self, sheet: Sheet, setup: Setup) -> bool:
        """Whether its odds hold for these. To save a set-up changes no number of the sheet."""
        ours = self.base.character
        return setup == self.setup and sheet.character.updated(setups=ours.setups) == ours

    def is_on(self, switch: str) -> bool:
        """To choose a weapon that is put away is to equip it, and one shape ends another."""
        if switch not in self.setup.switches and self.switches[switch].is_shape and self._shapes:
            return False
        wielded = switch in map(self._stowed.get, (self.setup.attack, self.setup.also))
        return self.setup.switches.get(switch, wielded or self.switches[switch].is_on)

    def switched(self, switch: str) -> Setup:
        """The set-up with that switch the other way. Switched back, it follows the sheet again."""
        dropped = {switch, *(self._shapes if self.switches[switch].is_shape else ())}
        others = {name: on for name, on in self.setup.switches.items() if name not in dropped}
        on = not self.is_on(switch)
        own = {} if on == self.switches[switch].is_on else {switch: on}
        return self.setup.model_copy(update={"switches": others | own})

    @cached_property
    def title(self) -> str:
        """Such as "Greatsword, full attack, Power Attack on"."""
        setup, strikes = self.setup, (self.strike, self._attacks.get(self.setup.also))
        words = [" and ".join(each.label for each in strikes if each) or "No attack"]
        words += [
            self.switches[name].worded(on)
            for name, on in setup.switches.items()
            if name in self.switches and on != self.switches[name].is_on
            if not (on and name in setup.amounts)
        ]
        words += [said for field in self._asked if (said := _answer(field, setup))]
        if any(awaits_a_save(self._sheet, each, self._request) for each in strikes if each):
            words.append("before any save")
        return ", ".join(words)

    @cached_property
    def attack_field(self) -> Field:
        return Field(("attack",), "Attack", "choice", self._on_offer)

    @cached_property
    def fields(self) -> list[Field]:
        """What else it can be told, as paths into a `Setup`."""
        nothing = {"": "Nothing more"}
        also = Field(("also",), "And in the same turn", "choice", nothing | self._on_offer)
        leading = ("amounts", "full", "both_hands")
        held = [Field(("also_in_off_hand",), "That one in the off hand", "flag")]
        fields = [also, *(held if self._second_weapon else ()), *self._asked]
        return sorted(
            fields, key=lambda f: (f.path[0] not in leading, f.kind != "flag" or f in held)
        )

    @cached_property
    def against(self) -> Field | None:
        """What its roll is compared with, such as "Target's touch AC"."""
        fields = (each for each in self._roll_fields if each.path == ("against",))
        return next((f for f in fields if not f.shown or f.shown(self.setup)), None)

    @property
    def target_defense(self) -> int | None:
        """What the character's target has, of the number that its roll is compared with."""
        return self.strike and request_for(self.game, self._sheet, self.strike.name).against

    def mean(self, ac: int) -> float:
        return sum(plan.mean for plan in self._odds_at(ac))

    def hit(self, ac: int) -> float:
        """The first attack's chance."""
        return self._odds_at(ac)[0].first.hit

    def chances(self, ac: int) -> Chances:
        """These chances are of its first weapon or spell alone."""
        return self._odds_at(ac)[0].chances(None)

    def at_least(self, damage: int, ac: int) -> float:
        if (damage, ac) not in self._at_least:
            self._at_least[damage, ac] = chance_of_at_least(damage, self._odds_at(ac))
        return self._at_least[damage, ac]

    @cached_property
    def even_odds(self) -> tuple[int, int] | None:
        """The AC at which hitting is halfway between its best and its worst, and the step, 1 or
        -1, to a harder one. The judge is asked, so no game has to say which way its AC runs.
        """
        low, high, hit = -_FARTHEST, _FARTHEST, self.hit
        at_low, at_high = hit(low), hit(high)
        if abs(at_low - at_high) < 1e-9:
            return None
        step = 1 if at_low > at_high else -1
        easy, hard = (low, high)[::step]
        while abs(hard - easy) > 1:
            middle = (easy + hard) // 2
            is_easy = hit(middle) > (at_low + at_high) / 2 - 1e-9
            easy, hard = (middle, hard) if is_easy else (easy, middle)
        return easy, step

    def _edits(self) -> dict[Path, object]:
        edits: dict[Path, object] = {}
        for name, switch in self.switches.items():
            if self.is_on(name) != switch.is_on:
                edits[switch.path] = not switch.is_on
                if not switch.is_on and _is_put_on_a_weapon(switch.entry) and self._weapon:
                    edits[*switch.path[:-1], "choice"] = self._weapon.title
            if name in self.setup.amounts:
                edits[*switch.path[:-1], "choice"] = self.setup.amounts[name]
        if self.setup.also_in_off_hand and (path := self._second_weapon):
            edits |= {(*path, "grip", "off_hand"): True, (*path, "two_handed"): False}
        return edits

    @cached_property
    def _weapon(self) -> Entry | None:
        if switch := self._stowed.get(self.setup.attack):
            return self.switches[switch].entry
        strike = attacks_of(self.base).get(self.setup.attack)
        return strike.wielded.weapon if strike and not strike.wielded.spell else None

    @cached_property
    def _second_weapon(self) -> Path | None:
        """Gives the second weapon's path, in a game that has an off hand."""
        if self.setup.also in ("", self.setup.attack) or not self.game.forms.has_off_hand:
            return None
        if switch := self._stowed.get(self.setup.also):
            return self.switches[switch].path[:-1]
        strike = attacks_of(self.base).get(self.setup.also)
        return strike.wielded.path if strike and not strike.wielded.spell else None

    @cached_property
    def _on_offer(self) -> dict[str, str]:
        labels = self._sheet.labels
        attacks = {attack: labels[name] for attack, name in attack_names(self._sheet).items()}
        for name, switch in self._stowed.items():
            attacks[name] = f"{self.switches[switch].label} (put away)"
        return attacks

    @cached_property
    def _asked(self) -> list[Field]:
        amounts = [
            Field(("amounts", name), f"{entry.name} by", placeholder=str(entry.choice or 0))
            for name, switch in self.switches.items()
            if isinstance(entry := switch.entry, Feature)
            and entry.asks == "number"
            and self.is_on(name)
        ]
        return [*amounts, *(each for each in self._roll_fields if each.path != ("against",))]

    def _odds_at(self, ac: int) -> list[PlanOdds]:
        if ac not in self._odds and self.game.dice.margin_decides:
            self._odds[ac] = [odds.shifted(lean * ac) for odds, lean in self._at_zero]
        elif ac not in self._odds:
            self._odds[ac] = list(map(PlanOdds, self._plans(ac)))
        return self._odds[ac]

    @cached_property
    def _at_zero(self) -> list[tuple[PlanOdds, int]]:
        """The odds against an AC of 0, each with what one more point of AC does to its totals."""
        found = []
        for plan, far_plan in zip(self._plans(0), self._plans(_FARTHEST), strict=True):
            odds, far = PlanOdds(plan), PlanOdds(far_plan).first
            lowered = odds.shifted(-_FARTHEST).first
            is_alike = are_level(lowered.hit, far.hit) and are_level(lowered.mean, far.mean)
            found.append((odds, -1 if is_alike else 1))
        return found

    def _plans(self, ac: int) -> list[Plan]:
        request, plans = self._request.model_copy(update={"against": ac}), []
        second = self._attacks.get(self.setup.also)
        if second and second.wielded.weapon.grip.off_hand:  # it would otherwise count twice
            request = request.model_copy(update={"both_hands": False})
        for name in filter(None, (self.setup.attack, self.setup.also)):
            strike = self._attacks[name]
            spend(60_000 * (1 + len(strike.routine) * request.full))
            plans.append(roll_plan(self.game, self._sheet, strike.name, request))
            request = request.model_copy(update={"full": True, "both_hands": False})
        swings = tuple(swing for plan in plans for swing in plan.swings)
        are_castings = all(plan.swings[0].barrier for plan in plans)
        # They are one turn, with one first hit and one purse, and one attack helps the next.
        if any(swing.later or swing.follow_up for swing in swings) and not are_castings:
            return [plans[0]._replace(swings=swings)]
        return plans

    @cached_property
    def _request(self) -> RollRequest:
        """The request aims at the target, and drops answers left over from another attack."""
        asked = {field.path for field in self._roll_fields}
        tables = {
            table: {
                n: each for n, each in getattr(self.setup, table).items() if (table, n) in asked
            }
            for table in ("details", "situations")
        }
        blank = {
            name: Setup.model_fields[name].default
            for name in ("distance", "full", "both_hands", "slots")
            if (name,) not in asked
        }
        foe = self.base.character.target
        return RollRequest.model_validate(self.setup.manner | tables | blank | {"foe": foe})


def _is_put_on_a_weapon(entry: Entry | None) -> bool:
    """Whether its weapon is picked at each use, as Magic Weapon's is, and not once for all."""
    if not (isinstance(entry, Feature) and entry.asks == "weapon"):
        return False
    return entry.is_spell or entry.timing.asks_anew or not entry.choice


def _answer(field: Field, setup: Setup) -> str:
    """A few words for an answer that is not the usual one."""
    answer = value_at(setup, field.path)
    if answer in (None, "", field.default, value_at(Setup(), field.path)):
        return ""
    if field.kind == "flag":
        return field.label.lower() if answer else f"not {field.label.lower()}"
    if field.kind == "choice" and not callable(field.choices):
        return field.choices.get(answer, "").lower()
    return f"{field.label if field.path[0] == 'amounts' else field.label.lower()} {answer}"
