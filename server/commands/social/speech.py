"""Delivers what a player says to its listeners, subject to mutes, ignores and a rate limit."""

import re
from collections.abc import Iterable, Mapping

from server.accounts.sanctions import ContactRules
from server.game.player import Player
from server.screen.gmcp import standard as gmcp
from server.screen.outbox import COMMAND_VOLUME, LINE_VOLUME
from server.screen.text import Display, Tone, styled
from world.model.refusal import Refusal
from world.rules.restrictions import check_able
from world.rules.sight import is_aware_of

BYTES_PER_COMMAND = 100
"""The bytes of talk that count as one command against the rate limit.

At ten commands a second, twenty talkers together take a sixth of a 1 Mbit/s link.
"""
IN_CHARACTER_CHANNELS = ("say", "emote")
"""The channels on which the character speaks, and so must be able to act."""
WRAP_INDENT = 4
"""Talk wraps deeper than a roll line, so that no one can pass words off as the game's."""


def speak(
    speaker: Player,
    channel: str,
    own: str,
    heard: str,
    audience: Iterable[Player],
    contact_rules: ContactRules,
    heard_by: Mapping[int, str] | None = None,
) -> None:
    """Send the line `own` to the speaker, and `heard` to the audience. All talk goes through here.

    It counts against the speaker's rate limit by length and number of readers. `heard_by` maps the
    ids of some listeners' characters to a line that they get instead.
    """
    contact_rules.check_unmuted(speaker)
    if channel in IN_CHARACTER_CHANNELS:
        check_able(speaker.character, "acting")
    if not speaker.may_talk:
        raise Refusal("talk-too-fast")
    listeners = [each for each in audience if each is not speaker and not each.ignores(speaker)]
    if channel == "emote":  # A gesture has to be seen, or felt by the one that it is made at.
        actor, felt_by = speaker.character, heard_by or {}
        listeners = [
            each
            for each in listeners
            if is_aware_of(each.character, actor) or each.character.id in felt_by
        ]
    size = len(heard.encode())
    speaker.spend_talk(
        size / BYTES_PER_COMMAND + len(listeners) * (LINE_VOLUME + size) / COMMAND_VOLUME
    )
    speaker.view.talk.append(own)
    speaker.send(rendered_talk(own, "speech", speaker.display))
    speaker.view.send_gmcp(gmcp.channel_text(channel, speaker.name, own))
    if heard_by:
        for addressed in [each for each in listeners if each.character.id in heard_by]:
            listeners.remove(addressed)
            _deliver(speaker, channel, heard_by[addressed.character.id], [addressed])
    _deliver(speaker, channel, heard, listeners)


def _deliver(speaker: Player, channel: str, line: str, listeners: list[Player]) -> None:
    message = gmcp.channel_text(channel, speaker.name, line)
    renderings: dict[Display, str] = {}
    for listener in listeners:
        view = listener.view
        view.talk.append(line)
        if view.screen:
            if view.display not in renderings:
                renderings[view.display] = rendered_talk(line, "speech", view.display)
            view.screen.send_talk(renderings[view.display], message)


def rendered_talk(line: str, tone: Tone, display: Display) -> str:
    """Wrap and colour a line of talk. For a screen reader, `[chat]` and `*` become words."""
    if display.screen_reader:
        line = re.sub(r"^(?:\[(\w+)\]|\*)", lambda tag: f"{tag[1] or 'emote'},".capitalize(), line)
    return styled(line, tone, display, WRAP_INDENT)
