"""What effects and metamagic do to one spell."""

from collections.abc import Sequence

from gambeson_rules.character.feature_parts import Save
from gambeson_rules.character.features import Feature
from gambeson_rules.character.items import Item
from gambeson_rules.character.remembering import remembered
from gambeson_rules.dice.algebra import bounds, joined, times, with_operator
from gambeson_rules.dice.caps import with_caps_raised
from gambeson_rules.dice.expression import Chain, Dice, Expression, Number, Operator
from gambeson_rules.dice.formula import bind, no_names, walk
from gambeson_rules.engine.effect_index import AN_ITEM, Scope
from gambeson_rules.engine.effect_lines import lines_of
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.names import EXPLODING, SPELL_LIKE
from gambeson_rules.engine.own_names import as_cast
from gambeson_rules.engine.tally import Line, Tally, line
from gambeson_rules.errors import Path
from gambeson_rules.text import key

_HIGHEST_SPELL_LEVEL = 9
_ENERGY_FLAGS = {f"deals_{name}": name for name in ("acid", "cold", "electricity", "fire")}
OTHER_ENERGY_FLAGS = {
    f"deals_{name}": name
    for name in ("force", "lightning", "poison", "psychic", "radiant", "thunder")
}
"""For the games that have these types of damage."""
SPELL_ATTACK = "spell_attack"
"""What a staff names in `only_for` to reach every spell; its own effects are for itself alone."""
AGAINST_FULL_AC = "against_full_ac"
HARD_SAVE = "hard_save"
CASTS_FROM_ITEM = "casts_from_item"
SPELL_FLAGS = {
    "spell_dc": "Spell save DCs",
    "caster_level": "Caster level",
    "spell_damage": "Damage of spells with no attack roll",
    "spell_damage_per_die": "Damage for each of a spell's dice",
    "metamagic_dc": "Save DCs of spells whose slot metamagic raises",
    **{flag: f"A spell or power deals {name}" for flag, name in _ENERGY_FLAGS.items()},
    "spell_healing": "What a spell or power heals",
    "damage_instead": "A spell's damage, in place of the usual",
    "spell_dice_percent": "A spell's rolled numbers, in percent",
    "spell_dice_levels": "Caster levels that a spell's damage dice grow past their limit",
    "metamagic_levels": "Levels of metamagic that a spell takes for free",
    "free_metamagic": "A spell takes one metamagic feat for free",
    "doubled_feats": "Feats add twice as much to a spell's DC and caster level",
    "spontaneous": "A spell can take a prepared spell's place",
    "spell_maximized": "A spell's dice at their highest",
    EXPLODING: "Dice that a spell or power can gain, one for each top face",
    HARD_SAVE: "The target rolls its save twice and keeps the worse",
    "half_on_save": "A save halves a spell's damage",
    "spell_duration_percent": "A spell's duration, in percent",
}
"""An effect on one of these can be only for a spell, a school or a class."""


def is_known_spell(path: Path, feature: Feature) -> bool:
    """Whether it is one of the character's own, and not an item's, an ally's or a race's."""
    is_anothers = feature.casting.by_another or path[:1] == ("items",)
    return feature.is_spell and not (is_anothers or SPELL_LIKE in feature.tags)


def spell_scope(path: Path, spell: Feature) -> Scope:
    return Scope((path, *_keys_of(spell)), AN_ITEM.facts)


@remembered
def _keys_of(spell: Feature) -> tuple[str, ...]:
    """Lists what an effect can call the spell, which includes its class."""
    caster = [key(spell.casting.cast_as)] if spell.casting.cast_as else []
    return (*sorted(spell.references), *caster)


def is_stored(path: Path, spell: Feature) -> bool:
    """Whether an item holds it as its maker cast it, as a wand does and a staff does not."""
    return path[:1] == ("items",) and spell.casting.caster_level is not None


def spell_bonuses(hero: Hero, path: Path, spell: Feature, target: str, *own: Line) -> Tally:
    """`own` and the effects on a spell, stacked. Only its own item's effects reach a stored one."""
    scope = spell_scope(path, spell)
    if not (spell.is_spell and is_stored(path, spell)):
        return hero.with_bonuses(target, scope, *own)
    granted = (*hero.effects.local(target, "add", scope), *hero.effects.general(target, "add"))
    return hero.stack(*own, *lines_of(hero, [e for e in granted if e.path[:2] == path[:2]], scope))


def spell_amount(hero: Hero, path: Path, spell: Feature, target: str) -> int:
    """As `Hero.amount`, with the metamagic that the spell is cast with.

    A power that is no spell is touched only by the effects that name it.
    """
    if target not in hero.effects.spellings:
        return 0
    if not spell.is_spell:
        return hero.stack(*hero.local_bonuses(target, AN_ITEM.including(path, spell))).value
    if not hero.effects.adds_to(target, spell_scope(path, spell)):
        return 0
    lines = spell_bonuses(hero, path, spell, target).lines()
    return int(
        sum(e.offered if e.situation in spell.running.cast_with else e.counted for e in lines)
    )


def needs_full_ac(hero: Hero, path: Path, spell: Feature) -> bool:
    """Whether its attack is no touch, in a game where most spells' are."""
    return bool(spell.impact.to_hit) or spell_amount(hero, path, spell, AGAINST_FULL_AC) > 0


def levels_added(hero: Hero, spell: Feature, costs: Sequence[int]) -> int:
    """How far metamagic of these costs raises its slot. Nothing takes it below its own level."""
    if not any(costs):
        return 0
    total = sum(costs) - spell_amount(hero, (), spell, "metamagic_levels")
    is_in_reach = (spell.casting.spell_level or 0) + total <= _HIGHEST_SPELL_LEVEL
    if is_in_reach and spell_amount(hero, (), spell, "free_metamagic") > 0:
        total -= max(costs)
    return max(0, total)


def spell_dice(hero: Hero, path: Path, spell: Feature, field: str) -> Expression:
    """Its damage or healing."""
    if field == "damage" and (levels := spell_amount(hero, path, spell, "spell_dice_levels")) > 0:
        damage = with_caps_raised(str(spell.impact.damage), "caster_level", levels)
        spell = spell.updated(impact={"damage": damage})
    worked = hero.own_formula(spell, path, "impact", field)
    if field == "damage" and is_known_spell(path, spell) and not isinstance(worked, int):
        dice = sum(each.count for each in walk(worked) if isinstance(each, Dice))
        if more := dice * spell_amount(hero, path, spell, "spell_damage_per_die"):
            worked = joined(more, [worked])
    limit = spell_amount(hero, path, spell, EXPLODING) if field == "damage" else 0
    if limit > 0 and not isinstance(worked, int):
        worked = with_operator(worked, Operator("el", limit))
    return _with_metamagic(hero, path, spell, worked)


def damage_type_of(hero: Hero, path: Path, spell: Feature) -> str:
    """A spell keeps its own type of damage unless an effect, such as a bloodline's, changes it."""
    flags = _ENERGY_FLAGS | OTHER_ENERGY_FLAGS
    given = (name for flag, name in flags.items() if spell_amount(hero, path, spell, flag))
    return next(given, spell.impact.damage_type)


def spell_damage(hero: Hero, path: Path, spell: Feature) -> tuple[Expression | None, list[Line]]:
    """The damage that it deals as things stand, and lines for what it would deal in other cases."""
    cases = hero.local_bonuses("damage_instead", spell_scope(path, spell))
    others = [each for each in cases if each.reason]
    if case := next((each for each in reversed(cases) if not each.reason), None):
        return _with_metamagic(hero, path, spell, Tally(case).expression), others
    return spell_dice(hero, path, spell, "damage") if spell.impact.damage else None, others


def _with_metamagic(hero: Hero, path: Path, spell: Feature, worked: int | Expression) -> Expression:
    """A spell that is both maximized and empowered deals its highest plus half of a roll."""
    dice = Number(worked) if isinstance(worked, int) else worked
    if isinstance(dice, Number):
        return dice
    percent = max(-100, spell_amount(hero, path, spell, "spell_dice_percent"))
    if spell_amount(hero, path, spell, "spell_maximized") > 0:
        return joined(bounds(dice)[1], [_share(dice, percent)] if percent > 0 else [])
    return _share(dice, 100 + percent)


def _share(dice: Expression, percent: int) -> Expression:
    halves, rest = divmod(percent, 50)
    top, bottom = (percent, 100) if rest else (halves, 2) if halves % 2 else (halves // 2, 1)
    scaled = dice if top == 1 else times(top, dice)
    return bind(scaled if bottom == 1 else Chain(scaled, (("/", Number(bottom)),)), no_names)


def spell_rounds(hero: Hero, path: Path, feature: Feature) -> int | None:
    """A duration that is rolled counts as its longest."""
    return bounds(spell_duration(hero, path, feature))[1] if feature.timing.duration else None


def spell_duration(hero: Hero, path: Path, feature: Feature) -> Expression:
    worked = hero.own_formula(feature, path, "timing", "duration")
    percent = 100 + spell_amount(hero, path, feature, "spell_duration_percent")
    return _share(Number(worked) if isinstance(worked, int) else worked, percent)


def spell_dc(hero: Hero, path: Path, spell: Feature) -> Tally:
    """A spell that no class casts has the DC of the weakest caster, as on a scroll."""
    level, magic = spell.casting.spell_level or 0, hero.book.magic
    if spell.impact.dc != "":
        fixed = line(spell.title, hero.own_number(spell, path, "impact", "dc"))
        if spell.is_spell:
            return Tally(fixed)
        return hero.stack(fixed, *hero.local_bonuses("spell_dc", AN_ITEM.including(path, spell)))
    if is_stored(path, spell) and magic and magic.dc_adds_level:
        return Tally(_items_dc(hero, path, level), line("Spell level", level))
    if spell_amount(hero, path, spell, "heightened") > 0:
        feats = {key(e.name): e.metamagic or 0 for _, e in hero.effects.features}
        others = levels_added(hero, spell, [feats.get(n, 0) for n in spell.running.cast_with])
        level = max(level, (spell.running.cast_at or 0) - others)
    names = (key(f"spell_dc.{each.name}") for each in hero.character.casters(spell.casting.cast_as))
    stat = next((name for name in (*names, "save_dc") if name in hero.rules), None)
    base = hero.stat(stat) if stat else line("The least caster's", 10 + level // 2)
    if SPELL_LIKE in spell.tags:
        base = Tally(line("Base", 10), hero.modifier("cha"))
    own: list[Line] = [line("Spell level", level)] if magic and magic.dc_adds_level else []
    scope = spell_scope(path, spell)
    raised = hero.with_bonuses("metamagic_dc", scope).lines() if _is_raised(hero, spell) else ()
    return hero.stack(base, *own, *raised, *as_cast(spell, hero.local_bonuses("spell_dc", scope)))


def _items_dc(hero: Hero, path: Path, level: int) -> Line:
    """The DC of an item's spell, before the spell's level is added."""
    if hero.amount(CASTS_FROM_ITEM, _scope_of_kinds(hero.character.items[int(path[1])])) > 0:
        return line("Your own", 10 + hero.named(hero.casting_ability()))
    return line("The least caster's", 10 + level // 2)


def _scope_of_kinds(item: Item) -> Scope:
    """Wands and rods have no tag for their kind, so the words of their id and name count."""
    published = item.source.id.partition(".")[2] if item.source else ""
    return AN_ITEM._replace(
        keys=(*{*item.tags, *key(item.name).split("_"), *published.split("_")},)
    )


def _is_raised(hero: Hero, spell: Feature) -> bool:
    """Whether it is cast with metamagic that takes a higher slot, other than heightening."""
    return bool(spell.running.cast_with) and any(
        feat.metamagic and all(effect.target != "heightened" for effect in feat.effects)
        for _, feat in hero.effects.features
        if key(feat.name) in spell.running.cast_with
    )


def cantrip_word(hero: Hero, caster: str) -> str:
    """What that class calls a spell of level 0."""
    magic, casters = hero.book.magic, hero.character.casters(caster)[:1] if caster else ()
    is_divine = any("divine" in each.kinds_of_caster for each in casters)
    return magic.divine_cantrip if magic and is_divine else "cantrip"


def has_dc(hero: Hero, spell: Feature) -> bool:
    """Where a game has no rule for DCs, a spell has only the one that the player types."""
    return bool(hero.book.magic) or "save_dc" in hero.rules or spell.impact.dc != ""


def dc_text(hero: Hero, path: Path, spell: Feature) -> str:
    return f"DC {spell_dc(hero, path, spell).value}" if has_dc(hero, spell) else "save"


def save_of(hero: Hero, path: Path, spell: Feature) -> Save:
    save = Save.read(spell.impact.save)
    if save.against and spell.impact.damage and spell_amount(hero, path, spell, "half_on_save") > 0:
        return save._replace(outcome="half", halves=True)
    return (
        save._replace(outcome=save.outcome or hero.book.usual_save_outcome)
        if save.against
        else save
    )


def save_text(hero: Hero, path: Path, spell: Feature) -> str:
    return save_texts(hero, path, spell)[0]


def save_texts(hero: Hero, path: Path, spell: Feature) -> tuple[str, str]:
    """Such as "Reflex DC 17, half", and the same without what a success does."""
    save = save_of(hero, path, spell)
    if not save.against:
        return "", ""
    brief = f"{save.against} {dc_text(hero, path, spell)}"
    return f"{brief}, {save.outcome}" if save.outcome else brief, brief
