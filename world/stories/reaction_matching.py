"""Finds the reactions that an event triggers."""

from collections.abc import Callable, Iterable, Sequence

from combat.record import Record
from content.schema.reactions import Reaction, reactions_with_keys
from content.schema.triggers import PLAYER_EVENTS, Event, Trigger
from world.model.entities import Character, Creature, Room, ZoneInRoom
from world.model.story_state import DefinitionRef
from world.model.world import World
from world.rules.restrictions import blocking_effect
from world.stories.flags import is_marked
from world.stories.item_exchange import carries_all
from world.stories.quest_items import lost_items
from world.stories.reaction_owners import ReactionOwner, definition_of, key_of, source_of
from world.stories.requirements import all_hold

MOST_STARTED_AT_ONCE = 10
MOST_RUNS_OF_AN_OWNER = 20


class ReactionMatch(Record, frozen=True):
    """A reaction that an event has triggered, with its owner and the player who caused it."""

    owner: ReactionOwner
    reaction: Reaction
    key: str
    event: Event
    player: Character | None
    is_replacement: bool = False
    """Whether the reaction has already run for this player, and only replaces a lost gift."""

    @property
    def is_personal(self) -> bool:
        """Whether `once` and `cooldown` are kept for each player, and outlast a reset."""
        is_zones_timer = self.event == "every" and isinstance(self.owner, ZoneInRoom)
        return self.event in PLAYER_EVENTS or self.reaction.gives or is_zones_timer


def matching_reactions(
    world: World,
    owners: Iterable[ReactionOwner],
    room: Room,
    event: Event,
    players: Sequence[Character | None],
    fits: Callable[[Trigger], bool] = bool,
) -> list[ReactionMatch]:
    """Return the reactions that the event triggers, each with the first player who qualifies.

    All conditions are checked before any reaction runs, so a pair of reactions can turn a flag on
    and off. Of several creatures or items of one type, only the first answers a player.
    """
    found: list[ReactionMatch] = []
    seen: set[DefinitionRef] = set()
    for owner in owners:
        source, reactions = source_of(owner), definition_of(owner).reactions
        creature = owner if isinstance(owner, Creature) else None
        must_be_awake = event in PLAYER_EVENTS or event == "every"
        if source in seen or (must_be_awake and creature and blocking_effect(creature, "acting")):
            continue
        if event in PLAYER_EVENTS:
            seen.add(source)
        triggered = [
            any(trigger.event == event and fits(trigger) for trigger in reaction.when)
            for reaction in reactions
        ]
        if not any(triggered):
            continue
        for (key, reaction), is_triggered in zip(
            reactions_with_keys(source, reactions, world.catalog.to_stored), triggered, strict=True
        ):
            if not is_triggered:
                continue
            for player in players:
                match = ReactionMatch(owner, reaction, key, event, player)
                if can_start(world, match) and all_hold(
                    world, reaction.conditions, room, player, creature
                ):
                    found.append(match)
                    break
                if _replaces_a_gift(world, match):
                    found.append(match._replace(is_replacement=True))
                    break
        if len(found) >= MOST_STARTED_AT_ONCE:
            break
    return found[:MOST_STARTED_AT_ONCE]


def _replaces_a_gift(world: World, match: ReactionMatch) -> bool:
    """Return whether a used reaction should run only to replace a gift that the player lost.

    `talk` and `give` never do: talking replaces a creature's gifts anyway, and no price is paid
    twice.
    """
    if match.player is None or not match.reaction.gives or match.event in ("talk", "give"):
        return False
    return bool(lost_items(world, match.player, match.owner, match.key))


def can_start(world: World, match: ReactionMatch) -> bool:
    """Return whether the reaction is neither used up nor running, and the player has its price."""
    player, state = match.player, world.stories.reaction_states.get(key_of(match.owner))
    if match.reaction.trades and not (player and carries_all(player, match.reaction.price)):
        return False
    if player and match.is_personal and is_marked(world, player, match.key):
        return False
    if state is None:
        return True
    if not match.is_personal and state.blocked_until.get(match.key, 0) > world.tick:
        return False
    return len(state.runs) < MOST_RUNS_OF_AN_OWNER and not any(
        run.key == match.key and (not match.is_personal or (player and run.player == player.id))
        for run in state.runs.values()
    )
