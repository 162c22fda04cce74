"""What the player has typed over, or added, on the sheet there."""

from collections.abc import Iterator

from gambeson_rules.importers.files.beyond import codes
from gambeson_rules.importers.files.beyond.export import Export, Typed
from gambeson_rules.importers.files.beyond.modifiers import Modifier
from gambeson_rules.importers.stated import Fields

_WALKING, _OF_A_CONDITION = 1, 1
_HARMS = (
    *("bludgeoning", "piercing", "slashing", "lightning", "thunder", "poison"),
    *("cold", "radiant", "fire", "necrotic", "acid", "psychic"),
)
_DEFENSES = {
    id: f"{family}.{harm}"
    for family, first, force in (("resist", 1, 47), ("immune", 17, 48), ("vulnerable", 33, 49))
    for id, harm in (*enumerate(_HARMS, first), (force, "force"))
}
_WARDS = {id: f"immune.{name.lower()}" for id, name in codes.CONDITIONS.items()}


def _typed_stats() -> Iterator[tuple[str, object, Typed, tuple[Typed, ...]]]:
    """Each stat and its id, with what overrides it and what adds to it."""
    yield "ac", "", Typed.AC, (Typed.MAGIC_AC, Typed.OTHER_AC)
    yield "passive_perception", "", Typed.PASSIVE_PERCEPTION, ()
    for id, name in codes.SKILL_IDS.items():
        yield codes.SKILL_STATS[name], id, Typed.SKILL, (Typed.SKILL_BONUS, Typed.SKILL_MAGIC)
    for id, name in codes.ABILITY_IDS.items():
        yield f"save.{name}", id, Typed.SAVE, (Typed.SAVE_BONUS, Typed.SAVE_MAGIC)


def effects(export: Export) -> Iterator[Fields]:
    for stat, id, _, bonuses in _typed_stats():
        if bonus := sum(export.typed(what, id).number for what in bonuses):
            yield {"target": stat, "value": bonus}
    if base := export.typed(Typed.BASE_AC).number:
        yield {"target": "ac", "value": base, "mode": "set"}
    for each in export.root["customDefenseAdjustments"]:
        targets = _WARDS if each["type"].number == _OF_A_CONDITION else _DEFENSES
        if target := targets.get(each["adjustmentId"].number):
            yield {"target": target, "value": 1}
        else:
            export.unread.append("A defense that was added by hand has no counterpart here")


def overrides_of(export: Export) -> dict[str, int]:
    root = export.root
    overrides = {
        stat: typed.number
        for stat, id, what, _ in _typed_stats()
        if (typed := export.typed(what, id)).is_given and (typed.number or "." in stat)
    }
    if (most := root["overrideHitPoints"].number) > 0:
        overrides["max_hp"] = most
    for each in root["customSpeeds"]:
        if each["movementId"].number == _WALKING and each["distance"].is_given:
            overrides["speed"] = each["distance"].number
    return overrides | dict(_scores_despite_items(export))


def _scores_despite_items(export: Export) -> Iterator[tuple[str, int]]:
    """Any other score that was typed over is simply the score."""
    typed = {each["id"].number: each["value"].number for each in export.root["overrideStats"]}
    for id, ability in codes.ABILITY_IDS.items():
        worn = (item["definition"] for item in export.root["inventory"] if item["equipped"])
        changed = (Modifier.read(e).score for item in worn for e in item["grantedModifiers"])
        if typed.get(id) and ability in changed:
            yield ability, typed[id]
