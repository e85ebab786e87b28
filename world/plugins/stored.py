"""A plugin's fields, its state and its timers: what it keeps on things, by their handles.

A timer is stored as state is, as the time at which it is due. So it outlasts a stop of the server,
a logout and the absence of its plugin, and runs as soon as it can after its time.
"""

from functools import cached_property
from typing import Any, Generic, TypeVar, cast

from pydantic import TypeAdapter

from content.schema.values import TICKS_PER_SECOND
from world.model.entities import Character, Room
from world.model.facts import Scene
from world.model.facts.places import Arrived
from world.model.timers import Id
from world.model.world import World
from world.places.instance_choice import is_private
from world.places.spawns import open_room
from world.plugins.handles import (
    AccountHandle,
    CreatureHandle,
    GameHandle,
    ItemHandle,
    PlayerHandle,
    RoomHandle,
)
from world.plugins.transaction import StateOwner, Transaction, store_text, stored_text

Value = TypeVar("Value")
Holder = GameHandle | RoomHandle | PlayerHandle | AccountHandle
TimerHolder = GameHandle | RoomHandle | PlayerHandle

LARGEST_VALUE = 256 * 1024
"""The most bytes of JSON in one value, which is written whole at each change."""
LONGEST_TIMER_SECONDS = 366 * 24 * 60 * 60
_GAME, _ROOM = "game", "room "


class _Typed(Generic[Value]):
    def __init__(self, key: str, hint: Any) -> None:
        self._key, self._hint = key, hint

    @cached_property
    def _adapter(self) -> TypeAdapter[Value]:
        return TypeAdapter(self._hint)


class PluginField(_Typed[Value]):
    """A field that builders write. `field[room]` is its value there, or None."""

    def __getitem__(self, holder: RoomHandle | CreatureHandle | ItemHandle) -> Value | None:
        if isinstance(holder, RoomHandle):
            fields = holder._room.definition.plugin_fields
        else:
            thing = holder._item if isinstance(holder, ItemHandle) else holder._actor
            fields = thing.type.definition.plugin_fields
        written = fields.get(self._key)
        return None if written is None else self._adapter.validate_python(written)


def _owner_and_room(holder: Holder) -> tuple[StateOwner, Room | None]:
    if isinstance(holder, PlayerHandle):
        return holder._actor, holder._actor.room
    if isinstance(holder, RoomHandle):
        return _room_owner(holder._call.world, holder._room), holder._room
    if isinstance(holder, AccountHandle):
        return f"account {holder.name}", None
    if isinstance(holder, GameHandle):
        return _GAME, None
    raise TypeError("state is kept on the game, a room, a player or an account")


def _room_owner(world: World, room: Room) -> StateOwner:
    """Name a room by its stored id. A room of a draft or of an instance has nothing stored."""
    if room.is_draft or room.instance:
        return room
    return f"{_ROOM}{world.catalog.to_stored('rooms', room.id)}"


def _write(holder: Holder, key: str, text: str | None) -> StateOwner:
    owner, room = _owner_and_room(holder)
    if text != holder._call.read(owner, key):
        holder._call.check_reach(room)
        holder._call.write(owner, key, text)
    return owner


class StoredValue(_Typed[Value]):
    """A value that is saved with the game. `value[holder]` reads a copy, and assigning saves."""

    def __init__(self, key: str, hint: Any, default: Value) -> None:
        super().__init__(key, hint)
        self._default = default

    @cached_property
    def _default_text(self) -> str:
        return self._text_of(self._default)

    def _text_of(self, value: Value) -> str:
        data = self._adapter.dump_json(value, by_alias=True, warnings="error")
        if len(data) > LARGEST_VALUE:
            raise ValueError(f"`{self._key}` is over {LARGEST_VALUE:,} bytes")
        self._adapter.validate_json(data)  # What could not be read again is never stored.
        return data.decode()

    def __getitem__(self, holder: Holder) -> Value:
        text = holder._call.read(_owner_and_room(holder)[0], self._key)
        return self._adapter.validate_json(text or self._default_text)

    def __setitem__(self, holder: Holder, value: Value) -> None:
        text = self._text_of(value)
        _write(holder, self._key, None if text == self._default_text else text)

    def accounts(self, game: GameHandle) -> list[AccountHandle]:
        """Return every account whose value is not the default."""
        return [
            AccountHandle(game._call, owner.removeprefix("account "))
            for owner, values in game._call.world.plugin_state.values.items()
            if self._key in values and owner.startswith("account ")
        ]


def ticks_in(seconds: float) -> int:
    if not 0 <= seconds <= LONGEST_TIMER_SECONDS:
        raise ValueError("a timer runs for 0 seconds to a year")
    return max(1, round(seconds * TICKS_PER_SECOND))


class StoredTimer:
    """A kind of timer. The game, each room and each player can have one of it running."""

    def __init__(self, key: str) -> None:
        self._key = key

    def start(self, holder: TimerHolder, seconds: float) -> None:
        """Start the timer, or move it if it is running."""
        if not isinstance(holder, TimerHolder):
            raise TypeError("a timer is kept on the game, a room or a player")
        world = holder._call.world
        owner = _write(holder, self._key, str(world.now + ticks_in(seconds)))
        holder._call.later(_schedule, world, owner, self._key)

    def cancel(self, holder: TimerHolder) -> None:
        _write(holder, self._key, None)

    def seconds_left(self, holder: TimerHolder) -> float | None:
        """Return the time until the timer is due, or None if it is not running."""
        due = holder._call.read(_owner_and_room(holder)[0], self._key)
        return max(0, int(due) - holder._call.world.now) / TICKS_PER_SECOND if due else None


def _schedule(world: World, owner: StateOwner, key: str) -> None:
    """Have the world's clock run a stored timer at its time."""
    if key in world.base.registry.timers and (due := stored_text(world, owner, key)):
        name = owner.id if isinstance(owner, Character) else getattr(owner, "key", owner)
        world.after(max(1, int(due) - world.now), "plugin", (cast(Id, name), key))


def schedule_plugin_timers(world: World) -> None:
    """Schedule every timer that repeats or is stored, as is needed when a game starts."""
    if timers := world.base.registry.timers:
        for key, timer in timers.items():
            if timer.every:
                world.timers.start(world.tick + timer.every, "plugin", (_GAME, key))
        characters = [one for one in world.actors.values() if isinstance(one, Character)]
        owners: list[StateOwner] = [*world.plugin_state.values, *characters]
        for owner in owners:
            for key in timers:
                _schedule(world, owner, key)


def schedule_on_arrival(world: World, fact: Arrived, scene: Scene) -> None:
    """Schedule the timers that a character has from its last login, or from before a draft."""
    if isinstance(fact.actor, Character):
        for key in fact.actor.progress.plugin_state:
            if world.timers.due_at("plugin", (fact.actor.id, key)) is None:
                _schedule(world, fact.actor, key)


def run_plugin_timer(world: World, subject: Id, key: str) -> None:
    """Run a timer. One whose plugin, room or player is not there stays stored."""
    timer, call = world.base.registry.timers.get(key), Transaction(world)
    holder = _holder_named(call, subject)
    if timer is None or holder is None:
        return
    game, (owner, call.room) = GameHandle(call), _owner_and_room(holder)
    if timer.every:
        world.after(timer.every, "plugin", (subject, key))
        call.run_and_report(timer.plugin, lambda: timer.handler(game), None)
    elif int(stored_text(world, owner, key) or world.now + 1) > world.now:
        _schedule(world, owner, key)  # It was cancelled or, by leaving a draft, moved.
    else:
        store_text(world, owner, key, None)
        player = owner if isinstance(owner, Character) else None
        call.run_and_report(timer.plugin, lambda: timer.handler(game, holder), player)


def _holder_named(call: Transaction, subject: Id) -> TimerHolder | None:
    world = call.world
    if isinstance(subject, int):
        character = world.actors.get(subject)
        return PlayerHandle(call, character) if isinstance(character, Character) else None
    if subject == _GAME:
        return GameHandle(call)
    room = world.rooms.get(subject)
    room_id = world.catalog.from_stored("rooms", subject.removeprefix(_ROOM))
    if subject.startswith(_ROOM) and room_id in world.catalog.rooms:
        room = None if is_private(world, room_id) else open_room(world, room_id)
    return RoomHandle(call, room) if room else None
