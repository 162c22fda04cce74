"""The card of an enemy in the catalog."""

from gambeson_rules.catalog.enemies import Enemy
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.reports.cards.card import Card, facts_of, with_sign
from gambeson_rules.text import capitalized, key, spaced


def enemy_card(sheet: Sheet, enemy: Enemy) -> Card:
    """The sheet gives the game's names for defences."""
    foe = enemy.foe
    defenses = (
        (each.short_label, foe.defenses[key(each.label)]) for each in sheet.group("defense")
    )
    saves = (f"{capitalized(name)} {with_sign(bonus)}" for name, bonus in foe.saves.items())
    traits = ("Magic Resistance" * foe.magic_resistance, capitalized(spaced(foe.evasion or "")))
    facts = facts_of(
        ("Saves", ", ".join(saves)),
        ("Damage reduction", foe.reduction),
        ("Resists", foe.resists),
        ("Immune to", foe.immune),
        ("Vulnerable to", foe.vulnerable),
        ("Spell resistance", foe.spell_resistance),
        ("Also has", ", ".join(each for each in traits if each)),
        ("Constitution", foe.constitution),
    )
    tiles = facts_of(*defenses, ("Hit points", foe.hit_points), ("Challenge", enemy.challenge))
    kind = f"{capitalized(enemy.size)} {enemy.kind}, {enemy.alignment}"
    return Card(enemy.name, kind, tiles, enemy.summary, facts)
