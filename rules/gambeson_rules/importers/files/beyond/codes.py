"""What D&D Beyond's numbers and words stand for."""

from gambeson_rules.character.values import ABILITIES
from gambeson_rules.fifth.proficiency import SKILLS
from gambeson_rules.importers.files.json_files import Node
from gambeson_rules.text import key

PROGRAM = "D&D Beyond"


def _numbered(words: str, first: int = 1) -> dict[int, str]:
    return dict(enumerate(words.split(", "), first))


ABILITY_IDS = dict(enumerate(ABILITIES, 1))
ABILITY_NAMES = {name.lower(): code for code, name in ABILITIES.items()}
SKILL_STATS = {name.lower().replace(" ", "-"): f"skill.{key(name)}" for name in SKILLS}
SKILL_IDS = _numbered(
    "athletics, acrobatics, sleight-of-hand, stealth, arcana, history, investigation, nature, "
    "religion, animal-handling, insight, medicine, perception, survival, deception, "
    "intimidation, performance, persuasion",
    first=2,
)
DAMAGE_TYPES = _numbered(
    "bludgeoning, piercing, slashing, necrotic, acid, cold, fire, lightning, thunder, poison, "
    "psychic, radiant, force"
)
CONDITIONS = _numbered(
    "Blinded, Charmed, Deafened, Exhaustion, Frightened, Grappled, Incapacitated, Invisible, "
    "Paralyzed, Petrified, Poisoned, Prone, Restrained, Stunned, Unconscious"
)
ALIGNMENTS = _numbered(
    "Lawful good, Neutral good, Chaotic good, Lawful neutral, Neutral, Chaotic neutral, "
    "Lawful evil, Neutral evil, Chaotic evil"
)
SIZES = _numbered("tiny, small, medium, large, huge, gargantuan", first=2)
ACTIONS = {1: "action", 3: "bonus_action", 4: "reaction"}
ARMOR_TAGS = {
    "light armor": "light_armor",
    "medium armor": "medium_armor",
    "heavy armor": "heavy_armor",
    "shields": "shields",
    "simple weapons": "simple",
    "martial weapons": "martial",
}
_BOOKS_OF_2024 = (145, 146, 147, 148)


def is_of_2024(definition: Node) -> bool:
    return any(each["sourceId"].number in _BOOKS_OF_2024 for each in definition["sources"])


def name_of(node: Node) -> str:
    return " ".join(node["name"].text[:200].replace("’", "'").split())


def dice_of(dice: Node) -> str:
    """Such as "2d4 + 2"; empty if there are none."""
    count, sides, more = (dice[n].number for n in ("diceCount", "diceValue", "fixedValue"))
    if not (count > 0 and sides > 0):
        return ""
    return f"{count}d{sides}" + (f" + {more}" if more else "")


def training_tag(name: str) -> str:
    """The tag that "Martial Weapons" or "Crossbow, Hand" goes by."""
    words = " ".join(name.lower().replace("-", " ").replace(",", " ").split())
    first, _, rest = words.partition(" ")
    return ARMOR_TAGS.get(words) or key(f"{rest} {first}" if first == "crossbow" else words)


def is_a_weapon_or_armor(name: str) -> bool:
    """Tools, instruments and vehicles are proficiencies too, and change no number."""
    tag = training_tag(name)
    return tag in ARMOR_TAGS.values() or tag.endswith(_WEAPON_ENDINGS)


_WEAPON_ENDINGS = (
    *("sword", "axe", "bow", "hammer", "club", "dagger", "dart", "javelin", "mace", "staff"),
    *("sickle", "spear", "sling", "flail", "glaive", "halberd", "lance", "maul", "morningstar"),
    *("pike", "rapier", "scimitar", "trident", "pick", "whip", "blowgun", "net", "musket"),
    "pistol",
)
