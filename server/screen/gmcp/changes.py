"""Which of the messages about a character's state a client has yet to be sent.

Each has a key: something cheap that changes whenever the message would. This is asked at every
write, so all the keys are compared at once, and a message is made only if its key has changed.
"""

from server.screen.gmcp import fights, standard
from server.screen.gmcp.standard import Message
from server.screen.prompt import Gauges
from world.entities import Character
from world.state import World


class Changes:
    def __init__(self) -> None:
        self._sent: tuple[object, ...] = ()

    def forget(self) -> None:
        self._sent = ()

    def since_last(self, world: World, character: Character, gauges: Gauges) -> list[Message]:
        earlier, keys = self._sent, (*fights.keys(world, character), gauges.status, gauges.vitals)
        if keys == earlier:
            return []
        self._sent = keys
        *fight, status, vitals = (
            not earlier or earlier[index] != key for index, key in enumerate(keys)
        )
        messages: list[Message] = [
            (name, body(world, character))
            for (name, body), has_changed in zip(fights.MESSAGES, fight, strict=True)
            if has_changed
        ]
        if status:
            messages.append(standard.status(character, gauges))
        if vitals:
            messages.append(standard.vitals(world.base, gauges))
        return messages
