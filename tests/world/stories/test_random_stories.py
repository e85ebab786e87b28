"""Random play in a world full of reactions and quests, which do their best to loop and overpay.

`python -m tests.world.stories.test_random_stories STEPS SEED...` plays longer.
"""

import sys
from collections import Counter

import yaml

from content.loading.overlay import merge_overrides
from content.schema.reactions import MOST_SUMMONS
from tests.world.random_play import BUSY_KEEP, RandomPlay
from world.model.entities import Creature
from world.model.facts.stories import QuestFinished, Received, Spoke
from world.places.presence import leave
from world.rules.noun_phrases import find
from world.stories import builder_verbs, quests, talk
from world.stories.quest_items import TICKS_BETWEEN_REPLACEMENTS
from world.stories.summons import MOST_IN_A_ROOM, living_summons

STORIES = """
flags: {alarm: {lasts: 20s, shared: yes}, oath: 30s, steps: {lasts: 9s, max: 4}}
reactions:
  - {when: enter, do: [{add: steps}, {tell: "Step {flag steps}."}]}
  - {when: every 7s, if: flag steps is 4, do: [{damage: 5-60%}, {wait: 1s}, {summon: imp}]}
rooms:
  hall:
    ambient: [A draft.]
    reactions:
      - when: pull lever
        if: not flag alarm
        do: [{set: alarm}, {summon: {creature: imp, count: 3}}]
      - {when: pull lever, if: flag alarm, do: [{clear: alarm}, {wait: 1s}, {send: yard}]}
      - {when: leave, if: chance 10%, do: [{effects: {stunned: 2s}}, {send: hall}, {set: oath}]}
      - {when: say boon, do: {give: medal}}
  yard:
    reactions:
      - {when: enter, if: chance 30%, do: [{send: ring}, {echo: "{target} [fall]."}]}
      - {when: every 5s, if: not carrying medal, do: [{tell: Go.}, {wait: 2s}, {send: shrine}]}
  ring: {reactions: {when: enter, do: [{summon: imp}, {send: yard}]}}
  shrine: {reactions: [{when: enter, do: {summon: imp}}, {when: reset, do: {set: alarm}}]}
creatures:
  imp:
    name: an imp
    level: 1
    health: 5
    behavior: [cowardly, wandering, aggressive]
    reactions:
      - {when: [death, fight], do: [{summon: imp}, {wait: 1s}, {say: Hee.}, {summon: imp}]}
      - {when: [enter, say], if: chance 20%, do: [{cast: frost}, {attack: yes}]}
  mouse: {reactions: {when: talk, do: [{cast: mend}, {wait: 1s}, {attack: yes}]}}
  ogre:
    phases: {mad: {effects: [blessed, bleeding], tactics: aggression 100, moves: []}}
    reactions:
      - {when: health below 90%, do: [{phase: mad}, {summon: {creature: imp, count: 8}}]}
      - {when: every 4s, if: phase mad, do: [{cast: slumber}, {heal: 1%}]}
      - {when: [victory, reset], do: {heal: 100%}}
  pedlar:
    talk: {hello: Well?, wares: Good ones.}
    reactions:
      - {when: give knife, once: no, do: [{give: potion}, {begin: oath}]}
      - {when: ask ogre, do: [{attack: yes}, {cast: frost}]}
items:
  medal: {name: a medal}
  potion: {reactions: {when: [get, rub potion], do: [{say: Glug.}, {wait: 1s}, {set: oath}]}}
quests:
  mice:
    {name: Mice, giver: pedlar, goals: {kill: [mouse, imp]}, reward: {coins: 7},
    repeat: 30s, next: oath}
  medal: {name: Medal, giver: pedlar, goals: {bring: medal}, reward: {coins: 1000, experience: 50}}
  oath:
    {name: Oath, goals: {flag: oath, says: Swear}, reward: {items: tonic}, repeat: 5s, next: mice}
  tour: {name: Tour, giver: {item: statue}, receiver: {room: yard}, reward: {coins: 1}}
"""
KEEP = yaml.dump(
    merge_overrides(*(yaml.load(text, yaml.CBaseLoader) for text in (BUSY_KEEP, STORIES)))
)


def speak(world, player, text):
    world.emit(Spoke(player, text))


class RandomStories(RandomPlay):
    def __init__(self, seed, keep=KEEP):
        self.finished_at, self.medals, self.paid = {}, Counter(), 0
        super().__init__(seed, keep)
        # Reactions to the players' arrival have run already.
        self.paid = self.world.ledger.coin_flow.get("story", 0)
        self.history.targets = {player: player.combat.target for player in self.players}

    def choices(self, player):
        pick, room = self._pick, player.room
        creature = pick(one for one in room.occupants.values() if isinstance(one, Creature))
        return [
            *super().choices(player),
            (30, talk.talk, creature),
            (5, talk.ask, creature, pick(("wares", "ogre", "rain"))),
            (15, talk.give_to, creature, pick(player.items.values())),
            (8, talk.read, find("statue", room.items.values())),
            (
                6,
                builder_verbs.use_verb,
                *pick((("pull", "lever"), ("rub", "potion"), ("pull", ""))),
            ),
            (6, speak, pick(("boon", "hello"))),
            (1, quests.drop, pick(player.progress.quests)),
        ]

    def check(self):
        facts = self.facts
        super().check()
        self._check_pay(facts)
        self._check_reactors()
        self._check_counts()

    def _check_pay(self, facts):
        """Nothing pays sooner than it says it may, and stories pay in no other way."""
        for fact in facts:
            if isinstance(fact, QuestFinished):
                last = self.finished_at.get((fact.actor, fact.quest_id))
                assert last is None or self.world.tick - last >= fact.quest.repeat - 15
                self.finished_at[fact.actor, fact.quest_id] = self.world.tick
                self.paid += fact.quest.reward.coins
            elif isinstance(fact, Received) and fact.item.name == "a medal":
                self.medals[fact.actor] += 1
                most = 2 + self.world.tick // TICKS_BETWEEN_REPLACEMENTS
                is_replacement = "replaced keep/medal" in fact.actor.progress.marks
                assert self.medals[fact.actor] <= (most if is_replacement else 1)
        assert self.world.ledger.coin_flow.get("story", 0) == self.paid

    def _check_counts(self):
        for holder in (self.world.stories, *(player.progress for player in self.players)):
            for flag_id, count in holder.flag_counts.items():
                assert 1 < count <= self.world.catalog.flags[flag_id].max

    def _check_reactors(self):
        """Whatever a reaction began has a timer that will end it."""
        world, timers = self.world, {timer[1:] for timer in self.world.timers}
        kept = []
        for owner_id, reactor in world.stories.reaction_states.items():
            assert reactor.runs or ("reset", owner_id) in timers
            assert len(living_summons(world, reactor)) <= MOST_SUMMONS
            kept += living_summons(world, reactor)
        reactors = world.stories.reaction_states.items()
        runs = {("reaction", (owner, run)) for owner, reactor in reactors for run in reactor.runs}
        assert runs == {timer for timer in timers if timer[0] == "reaction"}
        creatures = [actor for actor in world.actors.values() if isinstance(actor, Creature)]
        assert set(kept) == {creature for creature in creatures if creature.summoned}
        assert len(kept) <= MOST_IN_A_ROOM * len(world.rooms)
        assert all(
            creature.id in world.stories.reaction_states for creature in creatures if creature.phase
        )
        waiting = Counter(run.room for _, reactor in reactors for run in reactor.runs.values())
        assert world.stories.runs_waiting == waiting


def test_the_laws_hold_through_random_stories_and_all_is_reset_afterwards():
    play = RandomStories(1)
    play.play(1000)
    for _ in range(20):  # A quest may take longer to come up, as the base is tuned.
        if len({quest for _, quest in play.finished_at}) < len(play.world.catalog.quests):
            play.play(500)
    assert {quest for _, quest in play.finished_at} == set(play.world.catalog.quests)
    for player in filter(play.world.is_present, play.players):
        leave(play.world, player, "login")
    play.wait(60)
    assert not play.world.stories.reaction_states


if __name__ == "__main__":
    for seed in sys.argv[2:]:
        print(RandomStories(int(seed)).play(int(sys.argv[1])), flush=True)
