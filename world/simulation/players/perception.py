"""What reaches the simulated players, and when: the facts that the screen words, a little late."""

from collections import deque
from collections.abc import Callable, Sequence

from combat.dice import Dice
from world.model.entities import Actor, Character
from world.model.facts import Fact, Notice, Scene
from world.model.facts import fighting as facts
from world.model.world import World
from world.runtime.clock import run_next
from world.simulation.players.attentive import AttentivePlayer
from world.simulation.players.odds_table import changes_odds, health_step, odds_table_for
from world.simulation.players.player import REACTION_TICKS, Controls, SimulatedPlayer
from world.simulation.players.reflex import ReflexPlayer
from world.simulation.setup.arena import Arena
from world.simulation.setup.plays import BEARING_CUES, CharacterBuild, PartyPlay
from world.simulation.setup.sandbox import Side


class ScreenReading:
    """Queues the facts that call for a decision, and hands them to the party's players in time."""

    def __init__(
        self,
        arena: Arena,
        foes: Side,
        make_controls: Callable[[World, Character], Controls] = Controls,
    ) -> None:
        self._arena, self._foes, self._make_controls = arena, foes, make_controls
        self._world: World | None = None
        self._players: list[SimulatedPlayer] = []
        self.unread: deque[tuple[int, Fact, Sequence[SimulatedPlayer]]] = deque()
        """Facts, each with the tick at which an answer to it arrives, and with who will read it."""
        self.turn_aggressions: list[int] = []
        """The aggression of each turn of the party's leader, under rules that have aggression."""

    def begin(
        self,
        world: World,
        party: Sequence[Actor],
        foes: Sequence[Actor],
        plays: PartyPlay,
        seed: int,
    ) -> None:
        """Start a fight, with a new player for each member whose play reads the screen."""
        self.unread.clear()
        self._party, self._players, self.turn_aggressions = party, [], []
        for place, play in enumerate(plays):
            if play.reads_screen and isinstance(member := party[place], Character):
                # Its own dice, so that it misses the same warnings whatever else it does.
                dice = Dice(seed * len(plays) + place + 2**63)
                controls = self._make_controls(world, member)
                player: SimulatedPlayer
                if play.kind == "reflex":
                    player = ReflexPlayer(controls, play, dice)
                else:
                    assert isinstance(play.fighter, CharacterBuild)
                    table = odds_table_for(self._arena, play.fighter)
                    fighters = dict(zip(foes, self._foes, strict=True))
                    player = AttentivePlayer(controls, play, dice, table, fighters)
                self._players.append(player)
                player.get_ready(foes[0])
        if self._players and world is not self._world:
            self._listen_to(world)

    def run_next(self, world: World, last_tick: int) -> bool:
        """Run the next timer or answer that is due by a tick. Return False if there is none."""
        unread = self.unread
        if not unread or unread[0][0] > last_tick:
            return run_next(world, last_tick)
        if not run_next(world, unread[0][0]):
            # A typed line arrives between two ticks, after the timers of the first.
            world.tick = unread[0][0]
            self.read_next()
        return True

    def read_next(self) -> None:
        _, fact, readers = self.unread.popleft()
        for player in readers:
            if player.character.combat.target:
                player.read(fact)
                player.world.publish()

    def _listen_to(self, world: World) -> None:
        self._world = world
        world.events.listen([facts.WoundUp, facts.WindUpEnded, facts.Engaged], self._show)
        world.events.listen([facts.EffectApplied, facts.EffectEnded], self._show_effect)
        world.events.listen([Notice], self._show_bearing)
        world.events.listen([facts.BeganCasting], self._show_casting)
        world.events.listen([facts.MadeMove], self._show_move)
        world.events.listen([facts.Swung], self._show_swing)

    def _show(self, fact: Fact, scene: Scene) -> None:
        self._show_to(self._players, fact)

    def _show_to(self, readers: Sequence[SimulatedPlayer], fact: Fact) -> None:
        if readers and self._world:
            self.unread.append((self._world.tick + REACTION_TICKS, fact, readers))

    def _show_effect(self, fact: facts.EffectApplied | facts.EffectEnded, scene: Scene) -> None:
        if changes_odds(fact.effect) and fact.actor not in self._party:
            self._show(fact, scene)

    def _show_bearing(self, notice: Notice, scene: Scene) -> None:
        if notice.message.id in BEARING_CUES or notice.message.id == "began-steady":
            self._show(notice, scene)

    def _show_casting(self, fact: facts.BeganCasting, scene: Scene) -> None:
        if fact.actor not in self._party:
            self._show(fact, scene)

    def _show_move(self, fact: facts.MadeMove, scene: Scene) -> None:
        self._note_turn(fact, scene)
        target = fact.actor.combat.target
        # A blow at a foe that is still winding up has failed to stop it, and calls for another try.
        if fact.actor in self._party and fact.move.is_hostile and target and target.combat.windup:
            self._show(fact, scene)

    def _show_swing(self, swung: facts.Swung, scene: Scene) -> None:
        """Show a blow that changes a member's step of health, or that a protector should see."""
        target = swung.target
        if swung.actor in self._party:
            if swung.move is None:
                self._note_turn(swung, scene)
            return
        before, after = (
            health_step(n, target.stats.max_health) for n in (swung.target_health, target.health)
        )
        readers = [
            player
            for player in self._players
            if (before != after if player.character is target else player.play.protects)
        ]
        self._show_to(readers, swung)

    def _note_turn(self, fact: facts.MadeMove | facts.Swung, scene: Scene) -> None:
        """Count a turn of the party's leader, and show a turn to a player who watches its own."""
        actor = fact.actor
        for player in self._players:
            if player.character is actor and player.reads_own_turns:
                player.note_own_turn()
                self._show(fact, scene)
        if self._players and actor is self._party[0] and actor.room.rules.uses_aggression_and_aim:
            self.turn_aggressions.append(actor.readiness.held_aggression)
