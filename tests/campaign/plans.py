"""How the scripted player means to play each calling."""

from typing import NamedTuple


class Plan(NamedTuple):
    style: str
    training: dict[str, int]
    """Each skill's share of the ranks."""
    spell: str = ""
    tactics: tuple[str, ...] = ()
    wards: tuple[str, ...] = ()
    paid_attack: str = "finish"


PLANS = {
    "warrior": Plan(
        "long-blades", {"attack": 9, "feint": 9, "parry": 4, "dodge": 4, "long-blades": 9}
    ),
    "guardian": Plan(
        "small-blunt", {"parry": 7, "dodge": 7, "attack": 6, "feint": 6, "small-blunt": 5}
    ),
    "priest": Plan(
        "small-blunt",
        {"divine": 12, "parry": 7, "dodge": 7, "attack": 1},
        "smite",
        ("cast mend below 40% health",),
        ("ward",),
        "exalt",
    ),
    "mage": Plan(
        "short-blades",
        {"ambient": 12, "parry": 7, "dodge": 7, "attack": 1},
        "spark",
        ("cast frost below 50% health",),
        ("stoneskin", "haste"),
        "empower",
    ),
}
