"""How one fighter means to fight."""

from typing import Literal, NamedTuple, get_args

from content.schema.tactics import Tactic

Play = Literal["fixed", "tactics", "attentive"]
PLAYS: tuple[Play, ...] = get_args(Play)

Pressing = Literal["openings", "wind-ups"]
"""When to go to aggression 100 and the hardest aim that pays: while the foe is off balance,
stunned or down, or also while it winds up a move that has been answered."""


class Plan(NamedTuple):
    """What is None stays the fighter's own."""

    aggression: int | None = None
    aim: str | None = None
    """A stated aggression or aim replaces those of its own tactics that would change it."""
    tactics: tuple[Tactic, ...] | None = None
    attentive: bool = False
    """It reads the screen. The rest matters only then."""
    presses: Pressing = "openings"
    protects: bool = False
    """It takes foes off its friends."""
    helpers_first: bool = False
    lulls: bool = False
    """It puts to sleep a foe that it is not fighting yet."""
    stops_spells: bool = True
    forgoes: frozenset[str] = frozenset()
    """Maneuvers and spells that it answers nothing with, to show what they are worth."""

    def tactics_given(self, own: tuple[Tactic, ...]) -> tuple[Tactic, ...]:
        if self.tactics is not None or not own:
            return self.tactics or ()
        stated = {"aggression": self.aggression, "aim": self.aim}
        return tuple([tactic for tactic in own if stated.get(tactic.action) is None])


OWN_WAY = Plan()
