"""How often each talent is the best of those offered with it.

An attentive character of the talents' level tries each against every kind of lone default creature.
"""

from collections import Counter

from combat.record import Record
from content.schema.values import RulesName
from world.simulation.balance.scenarios import scenarios
from world.simulation.runner.fights import run_fights
from world.simulation.runner.merit import Rating
from world.simulation.runner.sampling import measuring_seeds
from world.simulation.setup.arena import SharedBase
from world.simulation.setup.matchups import base_matchup
from world.simulation.setup.options import PlayOptions
from world.simulation.setup.resolving import resolve_play
from world.simulation.setup.teams import CharacterSpec, team

MOST_BEST_SHARE = 0.7
CLEAR_LEAD = 1
"""In standard errors. Without it, chance alone would often put one of two equals over the share."""
FIGHTS = 24


class TalentValue(Record, frozen=True):
    name: str
    who: CharacterSpec
    offers: int
    """The kinds of fight that were tried."""
    best: int
    """Those in which no rival did better."""
    clearly_best: int

    @property
    def is_a_choice(self) -> bool:
        return self.best > 0 and self.clearly_best <= MOST_BEST_SHARE * self.offers


def measure_talents(shared: SharedBase, rules: RulesName, who: CharacterSpec) -> list[TalentValue]:
    """Compare the talents that a calling is offered at exactly this character's level."""
    rivals = shared.base.talents[who.calling][who.level]
    foes = [
        scenario.foe
        for name, scenario in scenarios(shared.base, who).items()
        if name.startswith(("windup-to", "boss-to", "plain", "long", "frequent"))
    ]
    seeds = range(measuring_seeds(1), measuring_seeds(1) + FIGHTS)
    best, clearly_best = Counter[str](), Counter[str]()
    for foe in foes:
        matchup, ratings = base_matchup(shared, rules, team(who), [("foe", foe)]), {}
        for name in rivals:
            play = resolve_play(matchup.arena, who, "attentive", PlayOptions(talents=(name,)))
            ratings[name] = Rating.of(run_fights(matchup, (play,), seeds, counts_luck=True))
        for name, rating in ratings.items():
            leads = [rating.lead_over(ratings[other]) for other in rivals if other != name]
            best[name] += all(lead >= 0 for lead in leads)
            clearly_best[name] += all(lead >= CLEAR_LEAD for lead in leads)
    return [TalentValue(name, who, len(foes), best[name], clearly_best[name]) for name in rivals]
