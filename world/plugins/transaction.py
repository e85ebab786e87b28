"""Runs one function of a plugin, so that either all that it asks for is done, or none of it.

While the function runs, nothing in the world changes except the dice. Its requests are checked as
they are made and kept in a transaction. If it returns, they are carried out in order. If it raises,
they are dropped and the dice are put back.
"""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from traceback import walk_tb
from typing import TypeVar

from combat.dice import Dice, DiceState
from content.loading.field_shapes import record_shape
from content.loading.normalizer import Normalizer
from content.schema.reactions import Step
from content.schema.sections import ZONE_SECTIONS, singular
from world.model.entities import Character, Creature, Room
from world.model.facts.stories import StillWorn
from world.model.refusal import Refusal
from world.model.story_state import ReactionRun
from world.model.world import World
from world.places.instance_choice import entry_refusal
from world.plugins.output import PluginSaid, raising_refused, worded
from world.rules.restrictions import check_able
from world.stories.item_exchange import carried, trade_obstacle
from world.stories.reactions import reaction_state_of
from world.stories.steps import StepContext, perform_step

Result = TypeVar("Result")
StateOwner = Character | Room | str
"""Whom a value belongs to: a character, a room that does not last, or a key of `PluginState`."""

MOST_EFFECTS = 50_000


class PluginFault(Exception):
    """A plugin's function raised an exception. The text names the plugin, line and cause."""

    def __init__(self, plugin: str, text: str) -> None:
        super().__init__(plugin, text)
        self.plugin = plugin

    def __str__(self) -> str:
        return str(self.args[1])

    @classmethod
    def caused_by(cls, plugin: str, error: BaseException) -> "PluginFault":
        lines = (
            f" at {frame.f_code.co_filename}:{line}"
            for frame, line in walk_tb(error.__traceback__)
            if not frame.f_globals["__name__"].startswith(("world.", "server."))
        )
        cause = f"{type(error).__name__}: {error}"
        fault = cls(plugin, f"The plugin `{plugin}` failed{next(lines, '')}: {cause}")
        fault.__cause__ = error
        return fault


class AccountNotLoaded(BaseException):
    """A plugin asked about a player who is away. A command is run again once they are loaded.

    It is no `Exception`, so that a plugin does not catch it by mistake.
    """


def stored_text(world: World, owner: StateOwner, key: str) -> str | None:
    if isinstance(owner, str):
        return world.plugin_state.values.get(owner, {}).get(key)
    return (owner if isinstance(owner, Room) else owner.progress).plugin_state.get(key)


def store_text(world: World, owner: StateOwner, key: str, text: str | None) -> None:
    """Set one of a plugin's values, or remove it with None."""
    if isinstance(owner, str):
        world.plugin_state.put(owner, key, text)
    else:
        keeper = owner if isinstance(owner, Room) else owner.progress
        values = {**keeper.plugin_state, key: text}.items()
        keeper.plugin_state = {name: kept for name, kept in values if kept is not None}


def _as_written(value: object) -> object:
    """Return a step's value with each number as text, which is how the schema gets it from YAML."""
    if isinstance(value, Mapping):
        return {key: _as_written(inner) for key, inner in value.items()}
    return str(value) if isinstance(value, int | float) else value


@dataclass(slots=True, eq=False)
class Transaction:
    """All that one call of a plugin's function has asked for so far."""

    world: World
    room: Room | None = None
    """Where the call happens. If that is in a draft, it can change nothing outside."""
    typist: Character | None = None
    """The player whose command this is."""
    is_read_only: bool = False
    is_open: bool = True
    coins: Counter[Character] = field(default_factory=Counter)
    _effects: list[Callable[[], object]] = field(default_factory=list)
    _writes: dict[tuple[StateOwner, str], str | None] = field(default_factory=dict)
    _trades: dict[Character, tuple[Counter[str], list[str]]] = field(default_factory=dict)
    _dice_before: DiceState | None = None

    def run(self, plugin: str, call: Callable[[], Result]) -> Result:
        """Call a plugin's function, and commit. Raises Refusal or PluginFault, with no change."""
        try:
            try:
                result = call()
                self._check_trades()
            except Refusal as refusal:  # Wording it can fail, and that is the plugin's fault too.
                raise Refusal("verbatim", text=worded(self.world.base, refusal.message)) from None
        except BaseException as error:
            self._put_dice_back()
            is_passed_on = Refusal | KeyboardInterrupt
            if isinstance(error, is_passed_on) or (type(error) is AccountNotLoaded and self.typist):
                raise
            raise PluginFault.caused_by(plugin, error) from error
        finally:
            self.is_open = False
        if self.is_read_only:
            self._put_dice_back()
        for effect in self._effects:
            effect()
        return result

    def run_and_report(
        self, plugin: str, call: Callable[[], object], player: Character | None
    ) -> None:
        """Run a function that no command called. A fault is logged, and a refusal is told."""
        try:
            self.run(plugin, call)
        except Refusal as refusal:
            if player:
                text = self.world.base.message_text(refusal.message)
                self.world.emit(PluginSaid(player, text, "plain"))
        except PluginFault as fault:
            self.world.events.on_fault(fault)

    @property
    def dice(self) -> Dice:
        self._check_open()
        self._dice_before = self._dice_before or self.world.dice.state
        return self.world.dice

    def _put_dice_back(self) -> None:
        if self._dice_before:
            self.world.dice.state = self._dice_before

    def _check_open(self) -> None:
        if not self.is_open:
            raise RuntimeError("a handle works only during the call that was given it")

    def later(self, effect: Callable[..., object], *arguments: object) -> None:
        """Have a function called when the plugin's function has returned."""
        self._check_open()
        if self.is_read_only:
            raise RuntimeError("a condition can only read")
        if len(self._effects) >= MOST_EFFECTS:
            raise RuntimeError(f"one call can ask for at most {MOST_EFFECTS:,} things")
        self._effects.append(partial(effect, *arguments))

    @raising_refused()
    def check_reach(self, room: Room | None) -> None:
        """Refuse to let what happens in a draft change the game, an account or an open room."""
        if self.room and self.room.is_draft and not (room and room.is_draft):
            raise Refusal("plugin-leaves-draft")

    def check_may_act(self, room: Room, player: Character | None) -> None:
        """Refuse a change to the world that its player is in no state to take part in."""
        self.check_reach(room)
        if any(one and one.unseen for one in (player, self.typist)):
            raise Refusal("command-while-unseen")
        if self.typist:
            check_able(self.typist, "acting")

    def read(self, owner: StateOwner, key: str) -> str | None:
        """Return a value as this call has left it."""
        if (owner, key) in self._writes:
            return self._writes[owner, key]
        return stored_text(self.world, owner, key)

    def write(self, owner: StateOwner, key: str, text: str | None) -> None:
        self.later(store_text, self.world, owner, key, text)
        self._writes[owner, key] = text

    @raising_refused()
    def add_steps(
        self,
        written: Mapping[str, object],
        room: Room,
        player: Character | None,
        creature: Creature | None,
    ) -> None:
        """Check steps as a builder's would be checked, and keep them for later."""
        self.check_may_act(room, player)
        for action, value in written.items():
            if action == "wait" or action not in Step.model_fields:
                raise ValueError(f"`do` has no step `{action}`")
            step = Step.model_validate({action: _as_written(value)}, context={"zone": room.zone})
            normalizer = Normalizer()
            normalizer.normalize(step.model_dump(mode="json"), record_shape(Step))
            for mention in normalizer.mentions:
                if mention.form != "word":
                    self.check_id(mention.kind, mention.text, room)
            if player:
                if step.send and (refusal := entry_refusal(self.world, player, step.send)):
                    raise Refusal(refusal)
                price, gifts = self._trades.setdefault(player, (Counter(), []))
                price.update(filter(None, [step.take]))
                gifts.extend(filter(None, [step.give]))
            self.later(self._perform, step, room, player, creature)

    def check_id(self, section: str, full_id: str, room: Room) -> None:
        catalog = self.world.catalog
        known = getattr(catalog if section in ZONE_SECTIONS else catalog.base, section)
        if full_id not in known or (catalog.is_draft(full_id) and not room.is_draft):
            raise LookupError(f"the world has no {singular(section)} `{full_id}`")

    def _check_trades(self) -> None:
        """Refuse unless each player has all that is taken, and can carry all that is given."""
        for player, (price, gifts) in self._trades.items():
            for type_id, count in price.items():
                if len(carried(player, type_id)) < count:
                    name = self.world.item_type(type_id).definition.name
                    raise Refusal("plugin-needs-item", item=name)
            obstacle = trade_obstacle(self.world, player, price, gifts)
            if isinstance(obstacle, StillWorn):
                raise Refusal("still-worn", item=obstacle.item.definite_name)
            if obstacle:
                raise Refusal("plugin-too-heavy", item=obstacle.item)

    def _perform(
        self, step: Step, room: Room, player: Character | None, creature: Creature | None
    ) -> None:
        world = self.world
        if player and not world.is_present(player):
            player = None
        if player and player is self.typist:  # Their own command is no part of a chain of sends.
            player.room_visit.sends_in_a_row, player.room_visit.is_newly_revived = 0, False
        room = player.room if player and not creature else room
        state = reaction_state_of(world, creature or room, room)
        run = ReactionRun("", player.id if player else 0, player.room.key if player else "")
        perform_step(world, StepContext(state, run, room, creature, player), step)
