"""Help: on commands from their docstrings, on spells and skills from their data, and on ideas."""

import re
from itertools import groupby

from content.schema.base import Base
from content.schema.values import TICKS_PER_SECOND
from content.text.messages import Message
from content.text.phrases import counted, listed
from server.commands.character.help_pages import IDEAS, SYNONYMS
from server.commands.framework.registry import command
from server.commands.framework.table import Command, CommandTable
from server.game.player import Player
from server.game.word_matching import correct_typo, with_guess
from server.screen.descriptions.moves import describe_maneuver
from server.screen.hyperlinks import with_links
from server.screen.text import spoken_time, styled
from world.model.refusal import Refusal

TOPICS = (
    "Moving",
    "Looking",
    "Fighting",
    "Things",
    "Character",
    "Company",
    "Talking",
    "Quests",
    "Settings",
    "Account",
)


@command("Account", "commands")
def help_(player: Player, text: str, commands: CommandTable) -> None:
    """Read about a command, an idea, a spell, a skill or a race.

    help
    help aim
    help criticals
    """
    role = player.account.acts_as
    word = "-".join(text.lower().split())
    own = {
        topic.replace(" ", "-"): page for topic, page in player.world.catalog.heading.help.items()
    }
    if not word:
        _index(player, commands.open_to(role), list(own))
        return
    word = word if word in own else SYNONYMS.get(word, word)
    pages = {**_data_pages(player.world.base), **IDEAS, **own}
    found = commands.words[role].get(word)
    if found and word in pages and word != found.name:
        found = None
    if found:
        also = f" (also {listed(list(found.aliases))})" if found.aliases else ""
        text = f"{found.help}\n\n{own.get(found.name, '')}".rstrip()
        _page(player, found.name + also, text, is_ours=found.name not in own)
    elif title := next(
        (title for title in (word, *pages) if title in pages and title.startswith(word)), None
    ):
        _page(player, title, pages[title], is_ours=pages[title] == IDEAS.get(title))
    else:
        guess = correct_typo(word, [*pages, *(command.name for command in commands.open_to(role))])
        raise Refusal(with_guess(Message("help-unknown", text=text[:40]), guess))


def _page(player: Player, title: str, text: str, is_ours: bool) -> None:
    """Only the game's own pages have links, and not those that a builder wrote."""
    player.write(title, "title")
    spoken = player.display.screen_reader
    write = player.suggest if is_ours else player.write
    write("\n\n".join(_paragraph(paragraph, spoken) for paragraph in text.split("\n\n")))


def _paragraph(text: str, spoken: bool) -> str:
    """Prose flows to the player's width. Examples, indented or in lower case, keep their lines."""
    if not (text.startswith(" ") or text[:1].islower()):
        return text.replace("\n", " ")
    lines = [line.strip() for line in text.split("\n")]
    return "\n".join(re.sub("  +", ": ", line) if spoken else f"  {line}" for line in lines)


def _index(player: Player, commands: list[Command], own_pages: list[str]) -> None:
    def place(command: Command) -> tuple[int, str]:
        return TOPICS.index(command.topic) if command.topic in TOPICS else len(
            TOPICS
        ), command.topic

    for (_, topic), members in groupby(sorted(commands, key=place), place):
        _index_line(player, topic, [command.name for command in members])
    _index_line(player, "Ideas", list(IDEAS))
    if own_pages:
        line = f"{player.world.catalog.heading.name}: {', '.join(own_pages)}"
        player.send(styled(line, "plain", player.display, hang=2))
    player.write("`help WORD` tells more. Most commands can be cut short: `k rat`.", "quiet")


def _index_line(player: Player, topic: str, words: list[str]) -> None:
    line = styled(f"{topic}: {', '.join(words)}", "plain", player.display, hang=2)
    if player.display.links:
        heading, colon, rest = line.partition(":")
        line = heading + colon + with_links(rest, [(word, f"help {word}") for word in words])
    player.send(line)


def _data_pages(base: Base) -> dict[str, str]:
    pages = {name: calling.description for name, calling in base.callings.items()}
    for name, race in base.races.items():
        changes = [f"{statistic} {change:+}" for statistic, change in race.statistics.items()]
        pages[name] = f"{race.description} Statistics: {listed(changes) or 'unchanged'}."
    for title, names in (("races", base.races), ("callings", base.callings)):
        pages[title] = f"The {title} are {listed(list(names))}. `help` and a name tells more."
    pages |= {name: describe_maneuver(base, move) for name, move in base.maneuvers.items()}
    for name, social in base.socials.items():
        pages[name] = f"A social. Type `{name}`{', alone or with a name' if social.at else ''}."
    for name, skill in base.skills.items():
        pages[name] = f"{skill.description} A rank costs {counted(skill.cost, 'training point')}."
    for name, spell in base.player_spells.items():
        times = [spoken_time(ticks // TICKS_PER_SECOND) for ticks in spell.effects.values()]
        pages[name] = (
            f"{spell.description} It takes rank {spell.rank} in {spell.school} and costs "
            f"{spell.cost} essence." + (f" It lasts about {times[0]}." if times else "")
        )
    return pages
