"""A block lists all that a creature has, which can be more than it can use at once."""

from collections import Counter

from gambeson_rules.character.items import Weapon
from gambeson_rules.importers.building.draft import Draft
from gambeson_rules.inventory.carrying import needs_shield_hand, room_in

_NOT_IN_A_TOTAL = ("charges.", "uses.", "skill.")
"""Skills are fitted later, to what is then worn."""
_PUT_AWAY = 'Put away while the shield is up: {}. The weapon set "both hands" swaps them.'


def stow_spare_items(draft: Draft) -> None:
    """Where a body slot is overfull, what is in no printed total is put away."""
    worn = Counter(item.slot for item in draft.items if item.slot and item.equipped)
    for place, item in reversed(list(enumerate(draft.items))):
        crowded = (
            item.equipped
            and worn[item.slot] > 1
            and worn[item.slot] > room_in(item.slot, draft.hero())
        )
        if crowded and all(effect.target.startswith(_NOT_IN_A_TOTAL) for effect in item.effects):
            draft.change_item(place, equipped=False)
            worn[item.slot] -= 1


def free_the_shield_hand(draft: Draft) -> None:
    """The printed AC has the shield in it, so weapons that need its hand become a second set.

    Nothing is put away if that would take the block's first attack off the sheet, or lower its AC.
    """
    shields = [
        place
        for place, item in enumerate(draft.items)
        if item.kind == "shield" and item.equipped and "buckler" not in item.tags
    ]
    if not shields:
        return
    _couch_lances(draft)
    spare = _in_both_hands(draft)
    wards = any(each.target == "ac" for place in spare for each in draft.items[place].effects)
    if not spare or wards or any(use.place in spare for use in draft.uses[:1]):
        return
    for place in shields:
        draft.change_item(place, place={"sets": ("shield",)})
    for place in spare:
        draft.change_item(place, place={"sets": ("both_hands",)}, equipped=False)
    draft.guesses.append(_PUT_AWAY.format(", ".join(draft.items[place].title for place in spare)))


def _couch_lances(draft: Draft) -> None:
    """A rider holds a lance in one hand, and the books still give it half again of Str."""
    for place, item in enumerate(draft.items):
        if isinstance(item, Weapon) and item.two_handed and "lance" in item.tags:
            draft.change_item(
                place, two_handed=False, hit={"strength_share": item.hit.strength_share or "1.5"}
            )


def _in_both_hands(draft: Draft) -> list[int]:
    """The places of two-handed weapons, and of both weapons of a pair."""
    weapons = {at: item for at, item in enumerate(draft.items) if isinstance(item, Weapon)}
    mains = {each.grip.paired_with for each in weapons.values() if needs_shield_hand(each)} - {""}
    return [at for at, each in weapons.items() if needs_shield_hand(each) or each.id in mains]
