"""What an action's button does, and the other ways to take that action."""

from functools import partial

from gambeson_rules.catalog.catalog import Catalog
from gambeson_rules.character.editing import Change, Offer
from gambeson_rules.dice.faces import Faces, FacesNeeded, TypedFaces
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.engine.spells import is_known_spell
from gambeson_rules.engine.stat import Stat
from gambeson_rules.engine.wielding import spell_key
from gambeson_rules.errors import RulesError
from gambeson_rules.game import Game
from gambeson_rules.game.playing import switched
from gambeson_rules.game.targeting import marked
from gambeson_rules.game.using import Target, Use, ways_to_use
from gambeson_rules.magic import casting, preparing
from gambeson_rules.text import key, quoted
from gambeson_rules.turn.actions import (
    Action,
    Verb,
    is_only_counted,
    is_rolled_as_it_is,
    verb_of,
)
from gambeson_rules.upkeep.paying import paid_to_use
from gambeson_rules.upkeep.spending import with_its_action


def at_a_click(game: Game, sheet: Sheet, action: Action, catalog: Catalog) -> list[Use]:
    """Gives one use, or several if only the player can say how much, on whom or for what."""
    path, feature, verb = action.path, action.feature, verb_of(sheet, action)
    if verb is Verb.END or not (ways := all_ways(game, sheet, action)):
        return [Use(action.name, Target.NOBODY, partial(switched, game, sheet, path, catalog))]
    if feature.cost.most and feature.impact.heals and not feature.is_spell:
        labels = list(dict.fromkeys(each.label for each in ways))
        likeliest = labels[: max(1, sheet.character.hit_points.damage)][-1]  # just enough
        ways.sort(key=lambda each: each.label != likeliest)
    is_shared = {Target.SELF, Target.ANOTHER} <= {each.target for each in ways}
    is_open = (
        feature.cost.most or feature.gives_back.is_used or is_shared or feature.asks_at_each_use
    )
    return ways if is_open and verb is not Verb.DRINK else ways[:1]


def all_ways(game: Game, sheet: Sheet, action: Action) -> list[Use]:
    """The likeliest way comes first. What is only switched on and off has none."""
    path, feature = action.path, action.feature
    if is_rolled_as_it_is(feature):
        whole = Change("", {}, offer=Offer("", f"weapon.{spell_key(path)}"))
    elif is_only_counted(feature):
        whole = paid_to_use(sheet, path, feature)
        whole = with_its_action(sheet, feature, whole).plus(marked(feature))
        if check := feature.impact.check:
            whole = whole._replace(offer=Offer("", rolled_stat(sheet, check).name))
    elif feature.is_instant or (feature.is_spell and verb_of(sheet, action) is not Verb.START):
        return ways_to_use(game, sheet, path, action.metamagic)
    else:
        return ways_to_use(game, sheet, path) if feature.has_ways else []
    return [Use(action.name, Target.NOBODY, lambda _: whole)]


def rolled_stat(sheet: Sheet, name: str) -> Stat:
    for each in sheet.rollable.values():
        if isinstance(each, Stat) and key(each.name) == key(name):
            return each
    raise RulesError(f"you have no roll called {quoted(name)}")


def with_metamagic(game: Game, sheet: Sheet, action: Action) -> list[Use]:
    """The likeliest casting with each metamagic that can be added on the spot."""
    path, spell, found = action.path, action.feature, []
    is_own = game.magic and is_known_spell(path, spell)
    feats = preparing.metamagic_for(sheet, spell) if is_own else {}
    for name in preparing.added_in_casting(sheet, list(feats)) if action.copies else feats:
        metamagic = (*action.metamagic, name)
        way = casting.ways(sheet, spell, metamagic, path)[0]
        if name in way.metamagic and not way.warning:
            uses = (e for e in ways_to_use(game, sheet, path, metamagic) if e.label == way.label)
            found += [each._replace(label=feats[name].title) for each in uses]
    return found


def dice_for(use: Use) -> str:
    """Names the first dice that the use rolls, such as "2d8", or "" if it rolls none."""
    try:
        use.change(TypedFaces(()))
    except RulesError as error:
        return f"{error.count}d{error.sides}" if isinstance(error, FacesNeeded) else ""
    return ""


def rolled_at_once(use: Use) -> Use:
    """Makes the use roll at once with the app's dice, where it would open the roll dialog."""

    def at_once(offer: Offer | None) -> Offer | None:
        return offer and offer._replace(
            at_once=not offer.text, on_success=at_once(offer.on_success)
        )

    def change(faces: Faces | None) -> Change:
        made = use.change(faces)
        return made._replace(offer=at_once(made.offer))

    return use._replace(change=change)
