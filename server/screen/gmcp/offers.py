"""Offers: titled lists of choices, such as a shop's wares, which a client draws as buttons.

An offer only saves typing. Its maker also writes the choices as text, and each command makes its
own checks, because a player can type it at any time.
"""

from collections.abc import Sequence

from combat.record import Record
from content.text.terms import Terms
from server.screen.gmcp.standard import GmcpBody, GmcpMessage, encode_message
from world.model.entities import Character
from world.model.world import World

MOST_CHOICES = 100


class Choice(Record, frozen=True):
    """One row of an offer. Its texts are already worded, and are only ever shown as text."""

    label: str
    command: str
    """The one command that it sends. Its standard name is changed to the world's own."""
    description: str = ""
    note: str = ""
    """A few words to set beside the label, such as a price or a date."""
    to_complete: bool = False
    """Whether the command is put in the input line, for the player to type the rest."""
    available: bool = True
    more: Sequence["Choice"] = ()
    """Other things to do with the same row, such as `look` beside `buy`."""


def _choice(terms: Terms, choice: Choice) -> GmcpBody:
    # A command may quote a builder or a player, whose `;` or line break would start another.
    command = " ".join(choice.command.replace(";", " ").split())
    return {
        "label": choice.label,
        "command": terms.command_line(command),
        "description": choice.description,
        "note": choice.note,
        "complete": choice.to_complete,
        "available": choice.available,
        "more": [_choice(terms, other) for other in choice.more],
    }


def offer_message(
    world: World, character: Character, title: str, choices: Sequence[Choice], stays: bool
) -> GmcpMessage:
    body = {
        "title": title,
        "room": world.catalog.room_numbers.of(character.room.id),
        "stays": stays,
        "choices": [_choice(world.base.own_words, choice) for choice in choices[:MOST_CHOICES]],
    }
    return encode_message("Panel.Offer", body)
